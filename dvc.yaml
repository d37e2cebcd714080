# Each stage names exactly the data, code and settings that it reads, so that a change reruns only
# its dependents. `hash_code` generates artifacts/code/STAGE from the import graph.
stages:
  hash_code:
    cmd: python -m stages.hash_code
    deps:
      - pipeline/indicqe
      - stages
    outs:
      - artifacts/code

  check:
    cmd: python -m stages.check
    deps:
      - artifacts/code/check
    params:
      - params.yaml:
    outs:
      - artifacts/params-checked

  # Hashes the local pretrained models, and supplies a queued run with the files that git ignores.
  local_files:
    cmd: python -m stages.local_files
    always_changed: true
    deps:
      - artifacts/params-checked
      - artifacts/code/local_files
    outs:
      - artifacts/local

  fetch:
    cmd: python -m stages.fetch
    deps:
      - artifacts/params-checked
      - artifacts/code/fetch
    params:
      - presets.${preset}.data
    outs:
      - artifacts/raw/public

  import_corpus:
    foreach: ${corpora}
    do:
      cmd: python -m stages.import_corpus ${key}
      deps:
        - artifacts/local/corpora
        - ${item.path}
        - artifacts/code/import_corpus
      params:
        - corpora.${key}
      outs:
        - artifacts/raw/own/${key}.parquet

  prepare:
    cmd: python -m stages.prepare
    deps:
      - artifacts/raw
      - artifacts/code/prepare
    params:
      - corpora
      - few_shot
      - presets.${preset}.data
    outs:
      - artifacts/prepared

  audit:
    cmd: python -m stages.audit
    deps:
      - artifacts/raw
      - artifacts/prepared
      - artifacts/local/models
      - artifacts/code/audit
    params:
      - models
      - script
      - corpora
      - presets.${preset}.data
      - presets.${preset}.script_for
      - presets.${preset}.models
    outs:
      - metrics/audit.json: {cache: false}
      - metrics/audit.md: {cache: false}

  select_seeds:
    cmd: python -m stages.select_seeds
    deps:
      - artifacts/prepared/seed.parquet
      - artifacts/prepared/text.parquet
      - artifacts/local/seed_filter.encoder
      - artifacts/code/select_seeds
    params:
      - corpora
      - presets.${preset}.data.targets
      - presets.${preset}.seed_filter
    outs:
      - artifacts/seed-pairs.parquet

  profile:
    cmd: python -m stages.profile
    deps:
      - artifacts/prepared/train.parquet
      - artifacts/code/profile
    params:
      - relatives
      - corpora
      - presets.${preset}.data.targets
      - presets.${preset}.data.unseen
    outs:
      - metrics/profiles.json: {cache: false}

  synthesize:
    cmd: python -m stages.synthesize
    deps:
      - artifacts/seed-pairs.parquet
      - artifacts/prepared/seed.parquet
      - artifacts/prepared/text.parquet
      - artifacts/prepared/machine.parquet
      - metrics/profiles.json
      - artifacts/local/synthesis.encoder
      - artifacts/local/synthesis.masked_lm
      - artifacts/code/synthesize
    params:
      - seed
      - synth_scale
      - corpora
      - presets.${preset}.data.targets
      - presets.${preset}.data.unseen
      - presets.${preset}.synth_unit
      - presets.${preset}.synthesis
    outs:
      - artifacts/synthetic.parquet

  realism:
    cmd: python -m stages.realism
    deps:
      - artifacts/synthetic.parquet
      - artifacts/prepared/train.parquet
      - artifacts/prepared/seed.parquet
      - metrics/profiles.json
      - artifacts/code/realism
    params:
      - seed
      - presets.${preset}.synthesis
    outs:
      - metrics/realism.json
      - metrics/realism.md

  guard:
    cmd: python -m stages.guard
    deps:
      - artifacts/prepared/seed.parquet
      - artifacts/prepared/train.parquet
      - artifacts/local/guard_encoder
      - artifacts/code/guard
    params:
      - presets.${preset}.guard_encoder
      - presets.${preset}.training.precision
    outs:
      - artifacts/guard.json

  challenge:
    cmd: python -m stages.challenge
    deps:
      - artifacts/prepared/test.parquet
      - artifacts/prepared/seed.parquet
      - artifacts/prepared/held-out.parquet
      - artifacts/code/challenge
    params:
      - corpora
      - presets.${preset}.data.targets
      - presets.${preset}.challenge_pairs
    outs:
      - artifacts/challenge.parquet

  simple_baselines:
    cmd: python -m stages.simple_baselines
    deps:
      - artifacts/prepared/test.parquet
      - artifacts/prepared/test-as-written.parquet
      - artifacts/challenge.parquet
      - artifacts/local/guard_encoder
      - artifacts/code/simple_baselines
    params:
      - presets.${preset}.guard_encoder
    outs:
      - artifacts/simple-baselines.parquet

  transliterate:
    cmd: python -m stages.transliterate
    deps:
      - artifacts/prepared
      - artifacts/synthetic.parquet
      - artifacts/seed-pairs.parquet
      - artifacts/code/transliterate
    params:
      - corpora
      - presets.${preset}.data.unseen
      - presets.${preset}.training
      - models
      - regimes
      - script
      - presets.${preset}.script_for
    outs:
      - artifacts/training-data

  pretrain:
    cmd: python -m stages.pretrain
    deps:
      - artifacts/training-data
      - artifacts/local/models
      - artifacts/code/pretrain
    params:
      - seed
      - train_on
      - presets.${preset}.training
      - presets.${preset}.models
    outs:
      - artifacts/pretrained

  train:
    matrix:
      model: ${models}
      regime: ${regimes}
    cmd: python -m stages.train ${item.model} ${item.regime}
    deps:
      - artifacts/training-data/${item.model}-${item.regime}
      - artifacts/pretrained/${item.model}-${item.regime}
      - artifacts/guard.json
      - artifacts/prepared/credits.json
      - artifacts/local/models/${item.model}
      - artifacts/code/train
    params:
      - seed
      - train_on
      - presets.${preset}.training
      - presets.${preset}.models.${item.model}
    outs:
      - artifacts/models/${item.model}-${item.regime}

  predict:
    matrix:
      model: ${models}
      regime: ${regimes}
    cmd: python -m stages.predict ${item.model}-${item.regime}
    deps:
      - artifacts/models/${item.model}-${item.regime}
      - artifacts/prepared/test.parquet
      - artifacts/challenge.parquet
      - artifacts/code/predict
    params:
      - presets.${preset}.training.precision
    outs:
      - artifacts/predictions/${item.model}-${item.regime}.parquet
      - artifacts/predictions/${item.model}-${item.regime}.json

  ensemble:
    foreach: ${ensembles}
    do:
      cmd:
        - python -m stages.ensemble ${key}
        - python -m stages.predict ${key}
      deps:
        - artifacts/models
        - artifacts/prepared/credits.json
        - artifacts/prepared/dev.parquet
        - artifacts/prepared/test.parquet
        - artifacts/challenge.parquet
        - artifacts/code/ensemble
        - artifacts/code/predict
      params:
        - ensembles.${key}
        - presets.${preset}.training
      outs:
        - artifacts/ensembles/${key}
        - artifacts/predictions/${key}.parquet
        - artifacts/predictions/${key}.json

  distil:
    foreach: ${students}
    do:
      cmd:
        - python -m stages.distil ${key}
        - python -m stages.predict ${key}
      deps:
        - artifacts/predictions/${item}.json
        - artifacts/prepared
        - artifacts/synthetic.parquet
        - artifacts/prepared/test.parquet
        - artifacts/challenge.parquet
        - artifacts/local/student
        - artifacts/code/distil
        - artifacts/code/predict
      params:
        - students.${key}
        - seed
        - presets.${preset}.training
        - presets.${preset}.student
      outs:
        - artifacts/students/${key}
        - artifacts/predictions/${key}.parquet
        - artifacts/predictions/${key}.json

  baseline:
    foreach: ${baselines}
    do:
      cmd:
        - python -m stages.baseline ${key}
        - python -m stages.predict ${key}
      deps:
        - artifacts/prepared/test.parquet
        - artifacts/challenge.parquet
        - artifacts/local/baselines/${key}
        - artifacts/code/baseline
        - artifacts/code/predict
      params:
        - baselines.${key}
        - presets.${preset}.training.precision
      outs:
        - artifacts/baselines/${key}
        - artifacts/predictions/${key}.parquet
        - artifacts/predictions/${key}.json

  evaluate:
    cmd: python -m stages.evaluate
    deps:
      - artifacts/predictions
      - artifacts/simple-baselines.parquet
      - artifacts/prepared/test.parquet
      - artifacts/challenge.parquet
      - artifacts/code/evaluate
    params:
      - models
      - regimes
      - ensembles
      - students
      - baselines
    outs:
      - artifacts/scores.parquet
      - artifacts/held-out-outcomes.parquet
      - metrics/results.csv: {cache: false}
      - metrics/held-out.csv: {cache: false}
      - metrics/comparisons.csv: {cache: false}
      - metrics/signatures.json: {cache: false}
      - metrics/summary.json: {cache: false}
    metrics:
      - metrics/headline.json: {cache: false}

  report:
    cmd: python -m stages.report
    deps:
      - artifacts/predictions
      - artifacts/scores.parquet
      - artifacts/prepared
      - artifacts/synthetic.parquet
      - metrics/results.csv
      - metrics/held-out.csv
      - metrics/comparisons.csv
      - metrics/signatures.json
      - metrics/audit.json
      - metrics/realism.json
      - artifacts/code/report
    params:
      - params.yaml:
    outs:
      - metrics/report.html
      - metrics/tables.md: {cache: false}
      - metrics/tables.tex: {cache: false}
      - metrics/plots: {cache: false}

  # Saves a plain `dvc repro` as the baseline of later experiments.
  save_run:
    cmd: python -m stages.save_run
    always_changed: true
    deps:
      - metrics/report.html
      - artifacts/code/save_run

plots:
  - leaderboard:
      title: Mean Kendall tau on the first test set
      template: bar_horizontal_sorted
      x: value
      y: {metrics/plots/leaderboard.csv: system}
  - dev-tau:
      template: pipeline/indicqe/reporting/report/templates/lines.vega.json
      x: epoch
      y: {metrics/plots/learning.csv: dev_kendall}
  - training-loss:
      template: pipeline/indicqe/reporting/report/templates/lines.vega.json
      x: epoch
      y: {metrics/plots/learning.csv: loss}
  - tau-by-quality:
      template: pipeline/indicqe/reporting/report/templates/lines.vega.json
      x: third
      x_label: third of the human scores, worst to best
      y: {metrics/plots/quality.csv: value}
      y_label: Kendall tau
