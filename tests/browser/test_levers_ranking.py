from playwright.sync_api import expect


def test_ranking_all_five_makes_the_prediction_and_is_shown_beside_the_measured_order(visit):
    order = ["Slow down", "Penalty", "More data", "Stop early", "Smaller trees"]
    page = visit("levers")
    page.get_by_role("button", name="Rank all five").click()
    picker = page.get_by_test_id("stPopoverBody")
    for place, lever in enumerate(order):
        expect(picker.get_by_role("listitem")).to_have_text(order[:place])
        expect(picker.get_by_role("button")).to_have_count(len(order) - place + (place > 0))
        picker.get_by_role("button", name=lever).click()
    expect(page.get_by_text("You said:")).to_contain_text("You said: Slow down")
    table = page.locator("table", has_text="Your order")
    expect(table.locator("td:nth-child(2)")).to_have_text(order)
