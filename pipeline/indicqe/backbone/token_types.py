"""Which tokenizers mark the second text of a pair with `token_type_ids`."""

from typing import Any

import transformers

# Their models were pretrained with token types, which these classes do not return by default.
_CLASSES_WITH_TOKEN_TYPES = ("AlbertTokenizer", "RemBertTokenizer")


def uses_token_types(tokenizer: Any) -> bool:
    """Return the value to pass to `tokenizer` as `return_token_type_ids`.

    `model_input_names` decides if the tokenizer's config or its class sets it. A generic
    tokenizer sets none: the pair template in its tokenizer.json then assigns the types.
    """
    if "token_type_ids" in tokenizer.model_input_names:
        return True
    if "model_input_names" in tokenizer.init_kwargs:
        return False
    tokenizer_class = type(tokenizer)
    default_names = transformers.PreTrainedTokenizerBase.model_input_names
    is_generic = tokenizer_class.model_input_names is default_names
    return is_generic or tokenizer_class.__name__ in _CLASSES_WITH_TOKEN_TYPES
