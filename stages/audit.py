"""Audit the selected corpora, as released and as prepared."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping

import pandas as pd

from indicqe.config.params import Params, load_params
from indicqe.config.types import Script, Use
from indicqe.corpora.few_shot import get_few_shot_name
from indicqe.corpora.specs import USES, CorpusDirectories, choose_corpora, load_corpus_spec
from indicqe.evaluation.audit.findings import AuditedCorpus, audit_corpora
from indicqe.evaluation.audit.markdown import render_audit_markdown, summarise_findings
from indicqe.evaluation.audit.tokens import count_tokens
from indicqe.segments import read_table
from indicqe.utils.errors import exit_on_error
from indicqe.utils.files import write_json, write_text
from indicqe.utils.progress import log_message
from stages import paths


def _load_corpora(params: Params, tables: Mapping[Use, pd.DataFrame]) -> Iterator[AuditedCorpus]:
    directories = CorpusDirectories(paths.PUBLIC, paths.USER_CORPORA)
    for spec in choose_corpora(params.active.data, params.corpora):
        raw_rows = load_corpus_spec(spec, directories, params.targets).raw
        table, names = tables[spec.use], [spec.name, get_few_shot_name(spec.name)]
        yield AuditedCorpus(spec.name, spec.use, raw_rows, table[table["origin"].isin(names)])


def main() -> None:
    params = load_params()
    tables = {use: read_table(paths.get_prepared_path(use)) for use in USES}
    row_counts = json.loads(paths.ROW_COUNTS.read_bytes())
    findings = audit_corpora(_load_corpora(params, tables), row_counts)

    # No model tokenizes the parallel text of the contact languages.
    tables["seed"] = tables["seed"][tables["seed"]["lang"].isin(params.targets)]
    del tables["text"], tables["machine"]
    models_by_input: dict[tuple[str, Script], list[str]] = defaultdict(list)
    for model in params.models:
        pretrained_model = params.active.models[model].base
        models_by_input[pretrained_model, params.get_script(model)].append(model)
    for (pretrained_model, script), models in models_by_input.items():
        findings["tokens"].append(count_tokens(tables.values(), pretrained_model, script, models))

    write_json(findings, paths.METRICS / "audit.json")
    write_text(render_audit_markdown(findings), paths.METRICS / "audit.md")
    log_message("\n".join(summarise_findings(findings)))


if __name__ == "__main__":
    with exit_on_error():
        main()
