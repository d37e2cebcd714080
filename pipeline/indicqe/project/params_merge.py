"""A three-way merge of params.yaml by key, which no change of layout can make conflict."""

from collections.abc import Iterator
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.representer import RoundTripRepresenter

from indicqe.project.yaml_comments import find_key_lines, insert_comments, read_comments
from indicqe.serialization.migrations import FORMAT_2_ARCHITECTURES, drop_unused_settings
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message

_ABSENT: Any = object()


class _Representer(RoundTripRepresenter):
    """Writes None as `null`, where ruamel.yaml writes nothing."""


_Representer.add_representer(
    type(None), lambda self, _: self.represent_scalar("tag:yaml.org,2002:null", "null")
)


def merge_params(base_text: str, user_text: str, release_text: str) -> str:
    """Return `release_text` with the changes that `user_text` makes to `base_text`.

    Where both change a key, the user's value wins. A key that its architecture ignores is dropped
    and reported. The result has the release's layout and comments, and the user's comments.

    Raises:
        IndicQEError: If `user_text` is not a YAML mapping.
    """
    if user_text == base_text:
        return release_text
    if release_text == base_text:
        return user_text
    yaml = YAML()
    yaml.Representer = _Representer
    yaml.preserve_quotes, yaml.width = True, 2**16
    yaml.indent(mapping=2, sequence=4, offset=2)
    try:
        user_params = yaml.load(user_text)
    except YAMLError as error:
        raise IndicQEError(f"params.yaml is not valid YAML: {error}") from None
    if not isinstance(user_params, dict):
        raise IndicQEError("params.yaml is not a mapping of keys to values")
    params = _copy_value(_merge_values(yaml.load(base_text), user_params, yaml.load(release_text)))
    _drop_ignored_keys(params)
    yaml.dump(params, stream := StringIO())

    key_paths = {(), *find_key_lines(stream.getvalue())}
    release_comments = read_comments(release_text)
    comments = [comment for comment in release_comments if comment.key_path in key_paths]
    template_texts = {
        "",
        *(comment.text for comment in read_comments(base_text) + release_comments),
    }
    comments += [
        comment for comment in read_comments(user_text) if comment.text not in template_texts
    ]
    return insert_comments(stream.getvalue(), comments)


def _merge_values(base: Any, user: Any, release: Any) -> Any:
    """Return the merged value of one key. Any argument, and the result, may be `_ABSENT`."""
    if user == base:
        return release
    if not (isinstance(user, dict) and isinstance(release, dict) and release):
        return user
    base = base if isinstance(base, dict) else {}
    # The release omits the defaults of its student's architecture, which another may not have.
    if user.get("family") != base.get("family"):
        return user
    merged = CommentedMap()
    release.copy_attributes(merged)  # type: ignore[attr-defined]
    for key in dict.fromkeys([*release, *user]):
        value = _merge_values(*(mapping.get(key, _ABSENT) for mapping in (base, user, release)))
        if value is not _ABSENT:
            merged[key] = value
    return merged


def _copy_value(value: Any) -> Any:
    """Return `value` in the same style, without comments, and with its aliases expanded."""
    if isinstance(value, CommentedMap):
        copy: CommentedMap | CommentedSeq = CommentedMap(
            (key, _copy_value(item)) for key, item in value.items()
        )
    elif isinstance(value, CommentedSeq):
        copy = CommentedSeq(map(_copy_value, value))
    else:
        return value
    if value.fa.flow_style():
        copy.fa.set_flow_style()
    return copy


def _drop_ignored_keys(params: dict[str, Any]) -> None:
    for block_path, architecture, block in _find_model_blocks(params):
        if architecture not in FORMAT_2_ARCHITECTURES:
            continue  # a later one never accepted unused keys; validation reports an unknown one
        used_settings = drop_unused_settings(architecture, block)
        for key in [key for key in block if key not in used_settings]:
            del block[key]
            log_message(
                f"params.yaml: dropped {block_path}.{key}, which {architecture} does not read"
            )
        block.update(used_settings)


def _find_model_blocks(params: dict[str, Any]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Yield the dotted path, the architecture and the settings of each model and student."""
    for name, preset in _get_child_mappings(params.get("presets")).items():
        for architecture, block in _get_child_mappings(preset.get("models")).items():
            yield f"presets.{name}.models.{architecture}", architecture, block
        if isinstance(student := preset.get("student"), dict):
            yield f"presets.{name}.student", student.get("family", "comet"), student


def _get_child_mappings(value: Any) -> dict[str, dict[str, Any]]:
    items = value.items() if isinstance(value, dict) else ()
    return {key: child for key, child in items if isinstance(child, dict)}
