from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names inside `import` lines too, so that a page never mixes two releases' scripts."""

    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        (
            "js/*.js",
            (
                (
                    r'(?P<matched>(?P<word>from|import) "(?P<url>\./[\w-]+\.js)")',
                    '%(word)s "%(url)s"',
                ),
            ),
        ),
    )
    max_post_process_passes = 12  # one for each link in the longest chain of imports
