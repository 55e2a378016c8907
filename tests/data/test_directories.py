from helpers import write_image

from reidkit.data.reader import read_samples


def test_subdirectory_names_are_identities(tmp_path):
    for name in "007/a.jpg", "7/a.JPG", "Émile/a.png", "unknown/a.jpg", "Nan/a.jpg", ".cache/a.jpg":
        write_image(tmp_path / name)
    samples = read_samples(tmp_path)
    assert samples.layout == "identity-folders"
    assert samples.table["identity"].fillna("-").tolist() == ["007", "7", "Nan", "-", "Émile"]
    assert read_samples(tmp_path / "007").layout == "flat"


def test_top_level_directories_with_split_names_are_splits(tmp_path):
    for name in "train/Ada/a.jpg", "Test/Bo/a.jpg":
        write_image(tmp_path / name)
    rows = read_samples(tmp_path).table[["split", "identity"]]
    assert rows.to_numpy().tolist() == [["test", "Bo"], ["train", "Ada"]]
