# Writes family_answers.json, with R 4 and the packages MASS, car, sandwich and jsonlite:
#   Rscript tests/models/family_answers.R
library(splines)
case <- function(table, family, model, ..., cluster = NULL) {
  list(table = table, model = model, options = list(family = family, ...), cluster = cluster)
}
cases <- list(
  case("MASS/Pima.tr", "logistic", "type ~ glu + bmi + ped + age", cluster = "npreg"),
  case("MASS/birthwt", "logistic", "low ~ lwt + factor(race) + smoke + ht", cluster = "age"),
  case("MASS/bacteria", "logistic", "y ~ trt + week", cluster = "ID"),
  case("carData/Wells", "logistic", "switch ~ ns(arsenic, 3) + distance * education"),
  case("carData/TitanicSurvival", "logistic", "survived ~ sex * passengerClass + age"),
  case("carData/Cowles", "logistic", "volunteer ~ sex + neuroticism * extraversion"),
  case("carData/Mroz", "logistic", "lfp ~ 0 + k5 + age + lwg"),
  case("datasets/infert", "logistic", "case ~ spontaneous + induced", weights = "parity"),
  case("datasets/UCBAdmissions", "logistic", "Admit ~ Gender + Dept",
       weights = "Freq", weights_are = "counts"),
  case("MASS/menarche", "logistic", "Menarche ~ Age + I(Age^2)", trials = "Total"),
  case("MASS/snails", "logistic", "Deaths ~ Species + Exposure + Temp", trials = "N",
       cluster = "Rel.Hum"),
  case("datasets/warpbreaks", "poisson", "breaks ~ wool * tension"),
  case("datasets/InsectSprays", "poisson", "count ~ 0 + spray"),
  case("datasets/HairEyeColor", "poisson", "Freq ~ Hair * Eye * Sex"),
  case("datasets/quakes", "poisson", "stations ~ ns(mag, 3) + depth", weights = "mag"),
  case("MASS/ships", "poisson", "incidents ~ type + factor(year) + period", exposure = "service"),
  case("MASS/Insurance", "poisson", "Claims ~ factor(District)", exposure = "Holders",
       cluster = "Age"),
  case("boot/breslow", "poisson", "y ~ factor(age) + smoke", exposure = "n"),
  case("carData/Arrests", "poisson", "checks ~ colour * age + sex", cluster = "year"),
  case("MASS/quine", "negative-binomial", "Days ~ Eth * Age + Sex + Lrn"),
  case("carData/Ornstein", "negative-binomial", "interlocks ~ log(assets) + nation",
       cluster = "sector"),
  case("carData/Ornstein", "negative-binomial", "interlocks ~ nation", exposure = "assets"),
  case("datasets/quakes", "negative-binomial", "stations ~ ns(mag, 3) + depth", weights = "mag"),
  case("datasets/warpbreaks", "negative-binomial", "breaks ~ 0 + tension + wool")
)

read <- function(case) {
  parts <- strsplit(case$table, "/")[[1]]
  table <- as.data.frame(getExportedValue(parts[1], parts[2]))
  # As if read from a file, where categories come in alphabetical order.
  table[] <- lapply(table, \(x) if (is.factor(x)) factor(as.character(x)) else x)
  given <- case$options
  table$.size <- table[[c(given$trials, given$exposure, NA)[1]]] %||% 1
  table$.weight <- table[[c(given[["weights"]], NA)[1]]] %||% 1
  table <- table[complete.cases(table) & table$.size > 0, ]
  if (is.null(given$weights_are)) return(table)
  transform(table[rep(seq_len(nrow(table)), table$.weight), ], .weight = 1)
}

fit_to <- function(table, formula, given) {
  if (!is.null(given$trials)) formula <- update(formula, cbind(., .size - .) ~ .)
  if (!is.null(given$exposure)) formula <- update(formula, . ~ . + offset(log(.size)))
  tight <- glm.control(epsilon = 1e-12, maxit = 200)
  shared <- list(formula, data = table, weights = table$.weight, control = tight)
  if (given$family == "negative-binomial") return(do.call(MASS::glm.nb, shared))
  shared$family <- if (given$family == "logistic") "binomial" else "poisson"
  # Its standard errors come from the round before the last, so it starts again from the end.
  do.call(glm, c(shared, list(start = coef(do.call(glm, shared)))))
}

answer <- function(case) {
  table <- read(case)
  formula <- as.formula(case$model)
  fit <- fit_to(table, formula, case$options)
  rows <- round(seq(1, nrow(table), length.out = 5))
  at <- predict(fit, transform(table[rows, ], .size = 1), se.fit = TRUE)
  ends <- lapply(c(0, -1, 1), \(side) fit$family$linkinv(at$fit + side * qnorm(0.95) * at$se.fit))
  sequence <- anova(fit, test = "Chisq")
  found <- list(
    estimate = coef(fit), se = coef(summary(fit))[, 2], z = coef(summary(fit))[, 3],
    p = coef(summary(fit))[, 4], deviance = deviance(fit), null_deviance = fit$null.deviance,
    aic = AIC(fit), bic = BIC(fit), df_residual = fit$df.residual, theta = fit$theta,
    predicted = unlist(ends), leverage = hatvalues(fit)[rows],
    anova = sequence$Deviance[-1], anova_p = sequence$`Pr(>Chi)`[-1]
  )
  terms <- attr(terms(formula), "term.labels")
  if (length(terms) > 1) {
    small <- fit_to(table, update(formula, paste(". ~ . -", tail(terms, 1))), case$options)
    gain <- 2 * as.numeric(logLik(fit) - logLik(small))
    df <- small$df.residual - fit$df.residual
    found$term_tests <- car::Anova(fit)$`LR Chisq`
    found$compare <- c(gain, df, pchisq(gain, df, lower.tail = FALSE))
    case$smaller <- deparse1(update(formula, paste(". ~ . -", tail(terms, 1))))
  }
  if (fit$df.residual) {
    # R divides a negative binomial's by a scale of their own, though its dispersion is 1.
    scale <- if (is.null(fit$theta)) 1 else influence(fit)$sigma
    found$studentised <- (rstudent(fit) * scale)[rows]
    found$cooks_distance <- cooks.distance(fit)[rows]
    found$dispersion <- sum(residuals(fit, "pearson")^2) / fit$df.residual
    found$se_robust <- sqrt(diag(sandwich::vcovHC(fit, "HC3")))
  }
  if (!is.null(case$cluster)) {
    found$se_clustered <- sqrt(diag(sandwich::vcovCL(fit, table[[case$cluster]], type = "HC1")))
  }
  found <- lapply(Filter(length, found), unname)
  c(Filter(length, case), list(rows = rows - 1, answers = found))
}
jsonlite::write_json(
  lapply(cases, answer), "tests/models/family_answers.json", digits = I(11), auto_unbox = TRUE
)
