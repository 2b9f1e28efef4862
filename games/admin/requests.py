"""The admin takes only such requests as its own pages make.

Django would filter a list by any column and any value. `?snapshot__contains=` would spell out a
hand, and a value that the database cannot hold would be a server error.
"""

from typing import Any

from django.contrib.admin import ModelAdmin, helpers
from django.contrib.admin.views.main import ERROR_FLAG, IGNORED_PARAMS, PAGE_VAR
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin

from games.replies import bad_request

LONGEST_SEARCH = 200


class OfferedRequestsMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *_: object) -> HttpResponse | None:
        page = request.resolver_match
        if not (page and page.namespace == "admin" and request.user.is_staff):
            return None
        asked = [text for _, texts in request.GET.lists() for text in texts]
        posted = [text for _, texts in request.POST.lists() for text in texts]
        if any("\0" in text for text in (request.path, *asked, *posted)):
            return bad_request("The request holds a null character.")
        if any(len(request.GET.get(name, "")) > LONGEST_SEARCH for name in ("q", "term")):
            return bad_request(f"A search may have at most {LONGEST_SEARCH} characters.")
        if not (listing := getattr(view, "model_admin", None)):
            return None
        if page.view_name.endswith("_changelist") and set(request.GET) - _parameters_of(listing):
            return bad_request("This list has no such filter.")
        if not _selects_by_ids(request.POST, listing):
            return bad_request("The selection holds something that is not an id.")
        return None


def _parameters_of(listing: ModelAdmin[Any]) -> set[str]:
    filters = {getattr(it, "parameter_name", str(it)) for it in listing.list_filter}
    return {*IGNORED_PARAMS, PAGE_VAR, ERROR_FLAG, *filters, *(f"{it}__exact" for it in filters)}


def _selects_by_ids(form: QueryDict, listing: ModelAdmin[Any]) -> bool:
    keys = {field.name: field.target_field for field in listing.opts.many_to_many}
    try:
        for name, key in {**keys, helpers.ACTION_CHECKBOX_NAME: listing.opts.pk}.items():
            for text in form.getlist(name):
                key.run_validators(key.to_python(text))
    except ValidationError:
        return False
    return True
