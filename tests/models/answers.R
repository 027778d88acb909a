# Writes answers.json, with R 4 and the packages car and jsonlite: Rscript tests/models/answers.R
library(splines)
read <- function(name) na.omit(read.csv(paste0("datasets/", name, ".csv"), na.strings = c("", "NA")))
cases <- list(
  list("cars", "mpg ~ ns(horsepower, 4)"),
  list("cars", "log(mpg) ~ ns(weight, 3) * origin + factor(cylinders)"),
  list("cars", "mpg ~ horsepower + I(horsepower^2) + origin:weight", "acceleration"),
  list("cars", "mpg ~ 0 + origin + horsepower"),
  list("penguins", "body_mass ~ sex * bill_length + species * sex", "bill_depth")
)
answer <- function(case) {
  table <- read(case[[1]])
  weights <- if (length(case) > 2) table[[case[[3]]]]
  fit <- do.call(lm, list(as.formula(case[[2]]), table, weights = weights))
  beyond <- table[1, ]
  beyond[sapply(beyond, is.numeric) & !names(beyond) %in% "cylinders"] <- 5000
  list(
    table = case[[1]], model = case[[2]], weights = if (length(case) > 2) case[[3]] else NA,
    estimates = unname(coef(fit)), f = summary(fit)$fstatistic[[1]],
    adjusted_r_squared = summary(fit)$adj.r.squared, aic = AIC(fit), bic = BIC(fit),
    anova = head(anova(fit)$`F value`, -1), term_tests = head(car::Anova(fit)$`F value`, -1),
    beyond = unname(predict(fit, beyond))
  )
}
jsonlite::write_json(lapply(cases, answer), "tests/models/answers.json", digits = 14, auto_unbox = TRUE)
