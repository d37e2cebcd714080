# `dvc exp run -S key=value` changes a setting here and leaves it changed.
# `git checkout params.yaml` restores the defaults. docs/params.md describes every key, and lists
# the defaults of those that a block omits. Set one of those with `-S +key=value`.

preset: sample  # sample (embedded), cpu (real data), best (see `make best`), study (frozen) or gpu
synth_scale: 1x  # synthetic rows, as any multiple of the preset's synth_unit: 0x, 0.5x, 2x, 4x
script: native  # native, devanagari or roman
models: [monotq, comet, alope]  # also crossqe, cometref, kiwi, sift, align, alignref and fluency
regimes: [human_only, joint, two_stage]  # also two_stage_reverse
seed: 1  # random seed for synthesis and training
device: auto  # auto (CUDA, else MPS, else the CPU), cpu, mps, cuda or cuda:N

relatives: {}  # error profiles to blend, as {mai: {hi: 3, mr: 1}}; by default the language family's
corpora: {}  # your own files, as {my-odia: {use: seed, lang: or, path: data/odia.tsv}}

train_on: all  # training languages of a target: all, indic, own, family, other_families, others
few_shot: null  # rated rows of each unseen language to adapt on, such as 50; null is zero-shot
ensembles: {}  # models combined with weights fitted on dev, as {both: [monotq-joint, comet-joint]}
students: {}  # small, fast models distilled from a teacher, as {small: monotq-joint}
baselines: {}  # as {kiwi22: {checkpoint: Unbabel/wmt22-cometkiwi-da}, gemba: {prompt: LLM}}
distributed:
  processes: 1  # per node, such as one per GPU; more than one runs models under torchrun
  nodes: 1  # number of machines
  rendezvous: null  # the first node's HOST:PORT, if there are several

presets:
  sample:
    data:
      train: [sample-train]  # rated training corpora
      dev: [sample-dev]  # rated corpora for checkpoint selection
      test: [sample-zero-shot, sample-test]  # rated corpora to evaluate; the first is primary
      seed: [sample-seed]  # parallel corpora to inject errors into
      targets: [as, kn, mai, pa]  # languages to synthesize rows for
      unseen: [as, kn, mai, pa]  # languages whose ratings are used for testing only
    seed_filter:
      pairs: 1000  # maximum parallel pairs per target language
      encoder: null  # sentence encoder that drops misaligned pairs; null applies only the rules
    synth_unit: 160  # rows at 1x, split over the target languages
    synthesis:
      generator: plain  # plain (rules, as published) or guided (by the two models below)
      blunt_share: 0.01  # fraction of empty, copied, truncated, repetitive and unrelated rows
      masked_lm: FacebookAI/xlm-roberta-base  # generates substitution candidates
      encoder: sentence-transformers/LaBSE  # aligns words and measures semantic distance
    script_for: {alope: roman, sift: roman}  # overrides `script`; SmolLM2 tokenizes Indic scripts poorly
    guard_encoder: sentence-transformers/LaBSE  # flags unrelated translations
    challenge_pairs: 4  # held-out pairs of each kind of error, per target language
    training:
      labels: [mqm, da, score]  # the target is the mean of those a row has, each standardised
      standardise_by: corpus  # or language: the group within which labels are standardised
      synthetic_weight: 0.3  # loss weight of a synthetic row relative to a rated one, under joint
      per_language: false  # true trains one model per target language, as published
      precision: auto  # bf16 if the hardware supports it natively, else fp32; or set either
      seeds: 1  # more than one trains an ensemble over random seeds
    models:
      monotq:
        base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2  # hub name or directory
        trained_layers: 1  # number of top layers to train, or all; those below are frozen and cached
        learning_rate: 1.0e-4  # of those layers
        head_learning_rate: 1.0e-3  # of the regression head
        batch_tokens: 512  # tokens per step
        epochs: 3  # maximum passes over the rated rows
      comet:
        base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
        head_sizes: [256, 128]  # hidden layer sizes of the regression head
        learning_rate: 1.0e-4
        head_learning_rate: 1.0e-3
        batch_tokens: 512
        epochs: 3
      cometref:
        base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
        head_sizes: [256, 128]
        learning_rate: 1.0e-4
        head_learning_rate: 1.0e-3
        batch_tokens: 512
        epochs: 3
      kiwi:
        base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
        trained_layers: 1
        head_sizes: [256, 128]
        head_learning_rate: 1.0e-3
        batch_tokens: 512
        epochs: 3
      crossqe: {base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, trained_layers: 2, batch_tokens: 512}
      alope:
        base: HuggingFaceTB/SmolLM2-135M-Instruct
        layer: -20  # the input layer of the head; higher layers are not computed
        lora_rank: 8  # of the adapters in the trained layers
        batch_tokens: 1024
        epochs: 2
      sift: {base: HuggingFaceTB/SmolLM2-135M-Instruct, lora_rank: 8, learning_rate: 3.0e-3, batch_tokens: 1024, epochs: 2}
      align:
        base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
        layer: -5
        head_sizes: [64]
        batch_tokens: 512
        epochs: 4
        patience: 4  # validations without improvement before early stopping
      alignref:
        base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
        layer: -5
        head_sizes: [64]
        batch_tokens: 768
        epochs: 4
        patience: 4
      fluency:
        base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
        layer: -5
        head_sizes: [64]
        head_learning_rate: 3.0e-3
        batch_tokens: 256
        epochs: 4
        patience: 4
    student:  # the network that `students` train
      family: comet  # or align
      base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      layer: -9
      head_sizes: [256, 128]
      learning_rate: 1.0e-4
      head_learning_rate: 1.0e-3
      batch_tokens: 512

  cpu:  # its learning rates, batch_tokens, epochs and trained_layers are the defaults
    data:
      train: [indicmt-train, wmt23-train, llm4mt]
      dev: [indicmt-dev, wmt23-dev, wmt22-dev]
      test: [indicmt-zero-shot, indicmt-test, wmt23-test]
      seed: [flores-dev, ntrex, wat2021, pmindia, bpcc, in22]
      targets: [as, kn, mai, pa]
      unseen: [as, kn, mai, pa]
      most_rows: {train: 2000, dev: 400}  # of each public corpus, per language
    seed_filter: {pairs: 600, encoder: sentence-transformers/LaBSE}
    synth_unit: 5000
    synthesis: {generator: guided}
    script_for: {alope: roman, sift: roman}
    guard_encoder: sentence-transformers/LaBSE
    challenge_pairs: 30
    training: {standardise_by: language, precision: auto}
    models:
      monotq:
        base: sentence-transformers/LaBSE
        layer: -5  # LaBSE's last layers embed one sentence, and compare a pair poorly
        checks_per_epoch: 2  # validations per epoch
        corpus_weights: {wmt23-train: 0, llm4mt: 0}  # 0 excludes a corpus
      comet: {base: sentence-transformers/LaBSE, head_sizes: [512, 256], corpus_weights: {wmt23-train: 0, llm4mt: 0}}
      cometref: {base: sentence-transformers/LaBSE, head_sizes: [512, 256], corpus_weights: {wmt23-train: 0, llm4mt: 0}}
      kiwi:
        base: sentence-transformers/LaBSE
        layer: -5
        head_sizes: [512]
        checks_per_epoch: 2
        corpus_weights: {wmt23-train: 0, llm4mt: 0}
      alope:
        base: HuggingFaceTB/SmolLM2-135M-Instruct
        layer: -22
        lora_rank: 16
        checks_per_epoch: 2
        data_share: 0.4  # fraction of the rated and synthetic training rows; dev and test are unaffected
        corpus_weights: {wmt23-train: 0, llm4mt: 0}
      sift: {base: HuggingFaceTB/SmolLM2-135M-Instruct, lora_rank: 16, data_share: 0.4, corpus_weights: {wmt23-train: 0, llm4mt: 0}}
      align: {base: sentence-transformers/LaBSE, layer: -5, head_sizes: [64], dropout: 0.3, patience: 6, corpus_weights: {wmt23-train: 0.3, llm4mt: 0.3}}
      alignref: {base: sentence-transformers/LaBSE, layer: -5, head_sizes: [64], dropout: 0.3, patience: 6, corpus_weights: {llm4mt: 0}}
      fluency:
        base: FacebookAI/xlm-roberta-large
        layer: -7
        token_sizes: [64, 64]
        head_sizes: [64]
        dropout: 0.3
        word_weight: 3
        corpus_weights: {wmt23-train: 0.3, llm4mt: 0.3}
    student: {family: align, base: sentence-transformers/LaBSE, layer: -11, head_sizes: [64], patience: 3}

  best:  # the recipe of `make best`, sized for a laptop
    data:
      train: [indicmt-train, wmt23-train, llm4mt]
      dev: [indicmt-dev, wmt23-dev, wmt22-dev]
      test: [indicmt-zero-shot, indicmt-test, wmt23-test]
      seed: [flores-dev, ntrex, wat2021, pmindia, bpcc, in22]
      text: [assamese-wikipedia]  # monolingual corpora
      machine: [firefox-tiny, firefox-opusmt, firefox-argos]  # weak MT systems beside references
      targets: [as, bn, gu, hi, kn, ks, mai, ml, mni, mr, ne, or, pa, sa, sat, sd, ta, te, ur]
      unseen: [as, kn, mai, pa]
      most_rows: {dev: 400}
    seed_filter: {pairs: all, encoder: null}
    synth_unit: 30000
    synthesis:
      generator: plain
      mix: {mqm: 3, replaced: 6, fact: 6, language: 3, short: 1, machine: 1}  # kinds of pair
      balance: text  # more rows for languages with more text, and for the unseen ones
    script_for: {}
    guard_encoder: sentence-transformers/LaBSE
    challenge_pairs: 10
    training: {standardise_by: language, synthetic_loss: ranking, masked_lm_rows: 10000, precision: auto}
    models:
      crossqe: {base: FacebookAI/xlm-roberta-large, layer: -7, corpus_weights: {llm4mt+ref: 0}}

  study:  # the published experiments, small enough to sweep on a laptop
    data:
      train: [indicmt-train]
      dev: [indicmt-dev]
      test: [indicmt-zero-shot, indicmt-test]
      seed: [flores-dev, ntrex, wat2021, pmindia, bpcc, in22]
      targets: [as, kn, mai, pa]
      unseen: [as, kn, mai, pa]
    seed_filter: {pairs: 600, encoder: sentence-transformers/LaBSE}
    synth_unit: 5000
    synthesis: {generator: plain}
    script_for: {alope: roman, sift: roman}
    guard_encoder: sentence-transformers/LaBSE
    challenge_pairs: 30
    training: {standardise_by: corpus, per_language: false, precision: auto, seeds: 1}
    models:
      comet: {base: sentence-transformers/LaBSE, trained_layers: 0, head_sizes: [512, 256]}
      alope:
        base: HuggingFaceTB/SmolLM2-135M-Instruct
        layer: -7
        heads: dynamic  # if `layer` is a list: dynamic (a learned mix) or multi (a head for each)
        lora_rank: 16
        data_share: 0.25
      sift: {base: HuggingFaceTB/SmolLM2-135M-Instruct, trained_layers: 1, lora_rank: 16, data_share: 0.25}

  gpu:
    data:
      train: [indicmt-train, wmt23-train, llm4mt]
      dev: [indicmt-dev, wmt23-dev, wmt22-dev]
      test: [indicmt-zero-shot, indicmt-test, wmt23-test]
      seed: [flores-dev, ntrex, wat2021, pmindia, bpcc, in22]
      text: [assamese-wikipedia]
      machine: [firefox-tiny, firefox-opusmt, firefox-argos]
      targets: [as, bn, gu, hi, kn, ks, mai, ml, mni, mr, ne, or, pa, sa, sat, sd, ta, te, ur]
      unseen: [as, kn, mai, pa]
    seed_filter: {pairs: all, encoder: sentence-transformers/LaBSE}
    synth_unit: 30000
    synthesis:
      generator: plain
      masked_lm: FacebookAI/xlm-roberta-large
      mix: {mqm: 3, replaced: 6, fact: 6, language: 3, short: 1, machine: 1}
      balance: text
    script_for: {}
    guard_encoder: sentence-transformers/LaBSE
    challenge_pairs: 30
    training: {standardise_by: language, synthetic_loss: ranking, masked_lm_rows: 30000, precision: auto}
    models:
      crossqe:
        base: FacebookAI/xlm-roberta-large
        layer: -7
        trained_layers: all
        corpus_weights: {llm4mt+ref: 0}  # its references are post-edits of the rated translation
      monotq:
        base: microsoft/infoxlm-large
        trained_layers: all
        learning_rate: 2.0e-5
        head_learning_rate: 2.0e-5
        batch_tokens: 640
        epochs: 3
        checks_per_epoch: 4
        patience: 10
      comet:
        base: FacebookAI/xlm-roberta-large
        trained_layers: all
        learning_rate: 1.0e-6
        head_learning_rate: 1.5e-5
        batch_tokens: 1536
        epochs: 5
        checks_per_epoch: 2
        patience: 4
      cometref:
        base: FacebookAI/xlm-roberta-large
        trained_layers: all
        learning_rate: 1.0e-6
        head_learning_rate: 1.5e-5
        batch_tokens: 1536
        epochs: 5
        checks_per_epoch: 2
        patience: 4
      kiwi:
        base: microsoft/infoxlm-large
        head_sizes: [3072, 1024]
        trained_layers: all
        learning_rate: 1.0e-6
        head_learning_rate: 1.5e-5
        batch_tokens: 1536
        epochs: 5
        checks_per_epoch: 2
        patience: 4
      alope:
        base: meta-llama/Llama-3.2-3B-Instruct
        layer: -7
        trained_layers: all
        load_in_4bit: false  # true needs CUDA and bitsandbytes
        gradient_checkpointing: false  # true saves memory and costs a third more time
        learning_rate: 2.0e-4
        head_learning_rate: 2.0e-4
        checks_per_epoch: 4
        patience: 4
      sift: {base: meta-llama/Llama-3.2-3B-Instruct, trained_layers: all, learning_rate: 2.0e-4}
      align: {base: sentence-transformers/LaBSE, layer: -5, head_sizes: [64], dropout: 0.3, patience: 6, corpus_weights: {wmt23-train: 0.3, llm4mt: 0.3}}
      alignref: {base: sentence-transformers/LaBSE, layer: -5, head_sizes: [64], dropout: 0.3, patience: 6, corpus_weights: {llm4mt: 0}}
      fluency:
        base: FacebookAI/xlm-roberta-large
        layer: -7
        token_sizes: [64, 64]
        head_sizes: [64]
        dropout: 0.3
        word_weight: 3
        corpus_weights: {wmt23-train: 0.3, llm4mt: 0.3}
    student: {family: align, base: sentence-transformers/LaBSE, layer: -11, head_sizes: [64], patience: 3}
