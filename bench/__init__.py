"""Times qieci beside its peers. Run it with `./dev bench DATA`."""
