"""The review page, in Chromium."""

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from reidkit import Gallery

MARKUP_NAME = "<b>Zoë</b>"
expect.set_options(timeout=20_000)


@pytest.fixture
def page_url(start_server):
    return start_server("secret") + "/#token=secret"


def drag_box(page, left, right):
    """Drag a full-height box between the fractions `left` and `right` of the image's width."""
    image = page.locator("#image").bounding_box()
    page.mouse.move(image["x"] + left * image["width"] + 0.5, image["y"] + 0.5)
    page.mouse.down()
    page.mouse.move(image["x"] + right * image["width"], image["y"] + image["height"], steps=3)
    with page.expect_response("**/api/search"):
        page.mouse.up()


def submit_name(page, name):
    expect(page.locator("#candidates .card").first).to_be_visible()
    page.get_by_label("Name", exact=True).fill(name)
    page.keyboard.press("Enter")


def undo_last_action(page):
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#status")).to_contain_text("Undone")


def get_labels(gallery):
    return gallery.table().set_index("id")["identity"].fillna("").to_dict()


def test_label_uploads_and_download_table(page, page_url, image_paths, tmp_path):
    composite = Image.new("RGB", (192, 192))
    for left, path in (0, image_paths[8]), (96, image_paths[60]):
        with Image.open(path) as image:
            composite.paste(image, (left, 0))
    composite.save(composite_path := tmp_path / "<i>pair.png")
    top_candidate = page.locator("#candidates .card b").first
    page.goto(page_url)
    page.set_input_files("#files", [image_paths[3], composite_path])

    # Keyboard: reject, undo, confirm.
    expect(top_candidate).to_have_text("Ada")
    page.keyboard.press("x")
    expect(top_candidate).not_to_have_text("Ada")
    page.keyboard.press("u")
    expect(top_candidate).to_have_text("Ada")
    page.keyboard.press("1")
    expect(page.locator("#file-name")).to_have_text("<i>pair.png")

    # Mouse: two boxes in one image.
    expect(top_candidate).to_be_visible()
    drag_box(page, 0, 0.5)
    expect(top_candidate).to_have_text("Bo")
    page.get_by_role("button", name="Confirm 1").click()
    expect(page.locator("#verdict")).to_contain_text("Labelled")
    drag_box(page, 0.5, 1)
    submit_name(page, "Typo")
    expect(page.locator(".box.labelled")).to_have_text(["Bo", "Typo"])
    undo_last_action(page)
    submit_name(page, MARKUP_NAME)
    expect(page.locator(".box.labelled")).to_have_text(["Bo", MARKUP_NAME])

    with page.expect_download() as download:
        page.get_by_role("button", name="Download table").click()
    new_rows = pd.read_csv(download.value.path())[9:]
    assert new_rows[["identity", "path"]].to_numpy().tolist() == [
        ["Ada", image_paths[3].name],
        ["Bo", composite_path.name],
        [MARKUP_NAME, composite_path.name],
    ]
    coordinates = new_rows[["x1", "x2", "y2"]][1:].to_numpy().ravel()
    assert coordinates == pytest.approx([0, 96, 192, 96, 192, 192], abs=1)


def test_undo_restores_gallery_for_every_add_outcome(page, page_url, gallery, image_paths):
    gallery.add(image_paths[3])
    initial_labels, status = get_labels(gallery), page.locator("#status")
    page.goto(page_url)
    for path, message, changes in [
        (image_paths[0], "already stored as Ada", {}),
        (image_paths[3], "Labelled", {9: "Ada"}),
        (image_paths[4], "Labelled", {10: "Ada"}),
    ]:
        page.set_input_files("#files", path)
        expect(page.locator("#file-name")).to_have_text(path.name)
        submit_name(page, "Ada")
        expect(status).to_contain_text(message)
        expect(page.locator(".box.labelled")).to_have_text("Ada")
        assert get_labels(gallery) == initial_labels | changes
        undo_last_action(page)
        expect(page.locator(".box.labelled")).to_have_count(0)
        assert get_labels(gallery) == initial_labels

    page.set_input_files("#files", image_paths[8])  # Stored as Bo.
    expect(page.locator("#file-name")).to_have_text(image_paths[8].name)
    submit_name(page, "Ada")
    expect(page.locator("#status.error")).to_contain_text("Bo")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert get_labels(gallery) == initial_labels


def test_retried_undo_reverts_same_action(page, page_url, gallery, image_paths):
    page.goto(page_url)
    for path in image_paths[3:5]:
        page.set_input_files("#files", path)
        expect(page.locator("#file-name")).to_have_text(path.name)
        submit_name(page, "Ada")
        expect(page.locator(".box.labelled")).to_have_text("Ada")
    page.route("**/api/forget", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#status.error")).to_be_visible()
    undo_last_action(page)
    assert gallery.table()["path"][9:].tolist() == [image_paths[3].name]


def test_verdict_uses_threshold_of_query_camera(page, page_url, gallery, image_paths, monkeypatch):
    monkeypatch.setattr(
        Gallery, "threshold", lambda _, camera=None, source=None: 1.5 if camera else -1.0
    )
    gallery.add(image_paths[3], cameras="gate")
    page.goto(page_url)
    page.set_input_files("#files", image_paths[4])
    expect(page.locator("#verdict")).to_contain_text("-1.000")
    expect(page.locator(".above-threshold")).to_have_count(3)
    page.get_by_role("button", name="Open unlabelled (1)").click()
    expect(page.locator("#verdict")).to_contain_text("1.500")
    expect(page.locator(".above-threshold")).to_have_count(0)


def test_thumbnails_are_undistorted_and_rows_can_be_removed(page, page_url, gallery, image_paths):
    gallery.add(image_paths[30:32], "Di", boxes=[[0, 0, 90, 30], [0, 0, 40, 40]])
    page.goto(page_url)
    page.get_by_role("button", name="Identities").click()
    page.get_by_role("button", name="Di 2 images").click()
    thumbnail = page.locator("#row-list img").first
    expect(thumbnail).to_have_js_property("naturalWidth", 90)
    expect(thumbnail).to_have_js_property("naturalHeight", 30)
    page.get_by_role("button", name="Remove").first.click()
    expect(page.locator("#status")).to_have_text("Erased 1 image.")
    assert gallery.table("Di")["id"].tolist() == [10]


def test_label_rename_merge_and_forget_on_narrow_screen(page, start_server, gallery, image_paths):
    gallery.add(image_paths[19])
    gallery.rename("Ada", MARKUP_NAME)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(start_server(None))
    status, identity_names = page.locator("#status"), page.locator("#identity-list b")
    page.get_by_role("button", name="Open unlabelled (1)").click()
    expect(page.locator("#candidates .card b").first).to_have_text("Cy")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Confirm 1").click()
    expect(page.get_by_role("button", name="Open unlabelled (0)")).to_be_disabled()

    page.get_by_role("button", name="Identities").click()
    expect(identity_names).to_have_text([MARKUP_NAME, "Bo", "Cy"])
    page.get_by_role("button", name="Cy 4 images").click()
    for name, message in ("Cyril", "Renamed"), ("Bo", "Merged"):
        expect(page.locator("#row-list .card")).to_have_count(4)
        page.get_by_label("New name").fill(name)
        page.keyboard.press("Enter")
        expect(status).to_contain_text(message)
    expect(identity_names).to_have_text([MARKUP_NAME, "Bo"])
    undo_last_action(page)
    expect(identity_names).to_have_text([MARKUP_NAME, "Bo", "Cyril"])

    page.get_by_role("button", name="Zoë").click()
    page.get_by_role("button", name="Forget").click()
    expect(status).to_have_text("Erased 3 images.")
    assert gallery.table()["identity"].value_counts().to_dict() == {"Bo": 3, "Cyril": 4}
