from playwright.async_api import expect


async def test_the_gm_screen_names_a_damaged_campaign_file(browser, daemon):
    (daemon.data / "campaigns" / "tomb.sqlite").write_bytes(b"")
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.goto(daemon.screen_url)
        problem = page.get_by_role("alert").filter(has_text="tomb.sqlite")
        await expect(page.get_by_role("region", name="Campaigns").filter(has=problem)).to_be_visible()
        await page.get_by_role("link", name="Open Backups").click()
        await expect(page.get_by_label("Restore from a file")).to_be_visible()
        await expect(problem).to_contain_text("it is damaged")
