"""Lines of chat, as one reader sees them."""

from collections.abc import Iterable

from django.utils.safestring import SafeString, mark_safe

from accounts.names import DELETED_NAME
from games.play.screen.fragments import render
from games.social.chat import Remark


def chat_html(remarks: Iterable[Remark], game_id: str, reader_id: int | None) -> SafeString:
    return mark_safe(
        "".join(
            render(
                "remark",
                remark=remark,
                game_id=game_id,
                can_answer=reader_id not in (None, remark.author_id)
                and remark.name != DELETED_NAME,
            )
            for remark in remarks
        )
    )
