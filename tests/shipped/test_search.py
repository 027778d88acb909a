"""What students type, and what they should be offered first."""

from playwright.sync_api import expect

FIRST = {
    "R²": ["R-squared", "r squared", "R^2", "r2", "coefficient of determination"],
    "rms error": ["RMSE", "rms", "root mean squared error"],
    "Textbook tests": ["Breusch", "Breusch-Pagan test"],
    "Unequal spread": ["heteroskedasticity", "homoscedastic"],
    "Standard units": ["z score", "standardized"],
    "Residual": ["what is a residual?", "resid"],
    "Slope": ["how do I calculate the slope", "gradient"],
    "Regression line": ["line of best fit"],
    "Regression effect": ["regression to the mean"],
    "Standard deviation": ["SD"],
    "Standard error": ["SE"],
    "Correlation": ["r", "correlation coefficient"],
    "Simpson’s paradox": ["simpsons paradox"],
    "Least squares": ["OLS"],
    "Predictor": ["independent variable"],
    "Extrapolation": ["extrapolate"],
    "Confounder": ["lurking variable"],
    "Influence": ["Cook's distance"],
}


def test_a_students_queries(site, visit):
    page = visit(site / "index.html")
    page.keyboard.press("Control+k")
    box, results = page.get_by_role("searchbox"), page.locator("dialog a")
    box.fill("RMSE")
    expect(results.first.locator("strong mark")).to_have_text(["rms", "error"])
    expect(results.first).to_contain_text("√(1/n ∑ e²)")
    box.fill("residual zanzibar")
    expect(page.locator("dialog")).to_contain_text("Nothing has all those words")
    wanted = {query: title for title, queries in FIRST.items() for query in queries}
    first = "query => sitegen.search(query).found[0]?.title"
    assert {query: page.evaluate(first, query) for query in wanted} == wanted
