"""Filter the selected corpora into one table per use, and the held-out table."""

from indicqe.config.params import load_params
from indicqe.corpora.corpus_filter import describe_reasons
from indicqe.corpora.credits import get_credits
from indicqe.corpora.few_shot import split_few_shot
from indicqe.corpora.prepare import prepare_corpora
from indicqe.corpora.specs import CorpusDirectories
from indicqe.segments import iter_chunks, make_table, write_jsonl, write_table
from indicqe.serialization.credits import write_credits
from indicqe.utils.errors import exit_on_error
from indicqe.utils.files import write_json
from indicqe.utils.progress import log_message
from stages import paths


def main() -> None:
    params = load_params()
    directories = CorpusDirectories(paths.PUBLIC, paths.USER_CORPORA)
    prepared = prepare_corpora(params.active.data, params.corpora, params.targets, directories)
    few_shot, as_written = make_table(), prepared.unnormalised_test_rows
    if params.few_shot is not None:
        unseen_languages = params.active.data.unseen
        few_shot, test = split_few_shot(prepared.tables["test"], unseen_languages, params.few_shot)
        prepared.tables["test"] = test
        as_written = as_written.loc[test.index].assign(origin=test["origin"])
    write_table(few_shot, paths.get_prepared_path("few-shot"))
    for use, table in prepared.tables.items():
        write_table(table, paths.get_prepared_path(use))
        if use in ("text", "machine") and all(entry["use"] != use for entry in prepared.counts):
            continue
        reasons = prepared.rejected_rows.loc[prepared.rejected_rows["use"] == use, "reason"]
        rejections = describe_reasons(reasons.value_counts().to_dict())
        log_message(f"{use}: {len(table):,} rows" + (rejections and f"; set aside: {rejections}"))
    write_table(prepared.held_out_rows, paths.HELD_OUT)
    write_table(as_written, paths.TEST_AS_WRITTEN)
    write_jsonl(iter_chunks(prepared.rejected_rows), paths.REJECTED_ROWS)
    write_json(prepared.counts, paths.ROW_COUNTS)
    write_credits(get_credits(counts["corpus"] for counts in prepared.counts), paths.CREDITS)


if __name__ == "__main__":
    with exit_on_error():
        main()
