from typing import Any

from django.db import migrations


def confirm_operators_addresses(apps: Any, schema_editor: Any) -> None:
    """`createsuperuser` left its address in `User.email`, where it no longer logs in.

    allauth may since have copied it to a row, but not a primary one, as signing up makes.
    """
    database = schema_editor.connection.alias
    addresses = apps.get_model("account", "EmailAddress").objects.using(database)
    users = apps.get_model("accounts", "User").objects.using(database)
    for user in list(users.filter(is_superuser=True).exclude(email="").order_by("pk")):
        email = user.email.lower()
        signed_up = addresses.filter(user=user, primary=True).exists()
        if not signed_up and not addresses.filter(email=email, verified=True).exists():
            addresses.update_or_create(
                user=user, email=email, defaults={"verified": True, "primary": True}
            )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]
    operations = [migrations.RunPython(confirm_operators_addresses, migrations.RunPython.noop)]
