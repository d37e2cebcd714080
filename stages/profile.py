"""Fit each rated language's error profile, and mix one for each target language."""

from indicqe.config.params import load_params
from indicqe.segments import read_table
from indicqe.synthesis.profile import Profiles, choose_profile, fit_profiles, read_profiles
from indicqe.utils.errors import exit_on_error
from indicqe.utils.files import write_json
from stages import paths


def main() -> None:
    params = load_params()
    fitted = fit_profiles(read_table(paths.get_prepared_path("train")))
    fitted_on = "the training data"
    if not fitted:
        default_profiles = read_profiles()
        fitted = default_profiles.fitted
        fitted_on = f"{default_profiles.fitted_on}, as shipped with indicqe"
    unseen_languages = params.active.data.unseen
    fitted = {lang: profile for lang, profile in fitted.items() if lang not in unseen_languages}
    targets = {
        lang: choose_profile(lang, fitted, params.relatives.get(lang))
        for lang in sorted({*params.targets, *params.relatives})
    }
    profiles = Profiles(fitted_on=fitted_on, fitted=fitted, targets=targets)
    write_json(profiles.model_dump(), paths.PROFILES)


if __name__ == "__main__":
    with exit_on_error():
        main()
