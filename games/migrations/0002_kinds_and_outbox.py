import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='OutboxItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('task', models.CharField(max_length=40)),
                ('details', models.JSONField(default=dict)),
                ('posted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('due_at', models.FloatField(db_index=True, help_text='The next try, in seconds since the epoch.')),
                ('tries', models.PositiveIntegerField(default=0)),
                ('last_error', models.CharField(blank=True, max_length=200)),
            ],
            options={
                'verbose_name_plural': 'outbox',
            },
        ),
        migrations.RemoveConstraint(
            model_name='tally',
            name='one_tally_an_answer',
        ),
        migrations.AddField(
            model_name='game',
            name='ending_posted',
            field=models.BooleanField(db_default=False, default=False, help_text='What follows its end is in the outbox, or done.'),
        ),
        migrations.AddField(
            model_name='game',
            name='kind_key',
            field=models.CharField(blank=True, db_default='', default='', max_length=20, verbose_name='kind'),
        ),
        migrations.AddField(
            model_name='table',
            name='other_rules',
            field=models.JSONField(blank=True, db_default=[], default=list),
        ),
        migrations.AddField(
            model_name='tally',
            name='house_rules',
            field=models.CharField(blank=True, db_default='', default='', help_text="Their names, with spaces between, or 'mixed' for the totals of release 1.0.", max_length=200),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('ending_posted', False)), fields=['created_at'], name='game_unposted'),
        ),
        migrations.AddConstraint(
            model_name='tally',
            constraint=models.UniqueConstraint(fields=('with_bots', 'mode', 'house_rules', 'question', 'answer'), name='one_tally_an_answer'),
        ),
    ]
