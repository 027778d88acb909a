"""What students may call the things that sitegen's own figures and reports name. Search treats
each group as one word, and a course adds groups with a definition's `also`."""

USUAL_NAMES = (
    ("rms error", "RMSE", "root mean square error", "root mean squared error"),
    ("residual SE", "residual standard error", "RSE", "standard error of the estimate"),
    ("R²", "R2", "Rsquared", "R square", "coefficient of determination"),
    ("SD", "standard deviation"),
    ("SE", "standard error"),
    ("CI", "confidence interval"),
    ("sum of squares", "sum of squared residuals", "SSE", "RSS"),
    ("least squares", "OLS", "ordinary least squares"),
    ("regression line", "line of best fit", "best fit line", "trend line"),
    ("scatter plot", "scatterplot", "scatter diagram"),
    ("standard units", "z-score"),
    ("unequal spread", "heteroscedasticity", "heteroskedasticity", "homoscedasticity"),
    ("variance inflation", "VIF", "collinearity", "multicollinearity"),
    ("analysis of variance", "ANOVA"),
    ("roughly normal", "normality", "normal quantile plot", "QQ plot", "Q-Q plot"),
    ("influence", "Cook's distance"),
    ("χ²", "chi square"),
)
