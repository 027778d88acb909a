# Each entry is one chart block. `shows` is text that its picture must hold.
scatter:
  data: penguins
  shows: [bill length (mm), Gentoo]
  spec:
    mark: point
    encoding:
      x: &length {field: bill_length, type: quantitative, scale: {zero: false}}
      y: &depth {field: bill_depth, type: quantitative, scale: {zero: false}}
      color: &species {field: species, type: nominal}
      shape: *species
histogram:
  data: penguins
  shows: [body mass (g)]
  spec:
    mark: bar
    encoding:
      x: {field: body_mass, bin: {maxbins: 20}}
      y: &count {aggregate: count}
boxes:
  data: penguins
  shows: [Chinstrap]
  spec:
    mark: boxplot
    encoding:
      x: {field: species, type: nominal, axis: {labelAngle: 0}}
      y: &mass {field: body_mass, type: quantitative, scale: {zero: false}}
grouped-bars:
  data: penguins
  shows: [Mean of body mass (g), female]
  spec:
    transform: [{filter: {field: sex, oneOf: [female, male]}}]
    mark: bar
    encoding:
      x: *species
      xOffset: {field: sex}
      y: {aggregate: mean, field: body_mass}
      color: {field: sex}
error-bars:
  data: cars
  shows: [Japan]
  spec:
    encoding: {y: {field: origin, type: nominal}}
    layer:
      - mark: {type: errorbar, extent: stdev}
        encoding: {x: {field: mpg, type: quantitative}}
      - mark: {type: point, filled: true, color: black}
        encoding: {x: {field: mpg, aggregate: mean}}
fitted-line:
  fit: life
  shows: [gestation (days)]
  spec:
    encoding: {x: &gestation {field: gestation, type: quantitative}}
    layer:
      - mark: {type: rule, opacity: 0.4}
        encoding: {y: &span {field: life_span, type: quantitative}, y2: {field: fitted}}
      - {mark: circle, encoding: {y: *span}}
      - mark: {type: line, color: var(--figure-orange)}
        encoding: {y: {field: fitted, type: quantitative, title: null}}
labelled-residuals:
  fit: life
  shows: [Man]
  spec:
    layer:
      - mark: circle
        encoding: &residuals
          x: {field: fitted, type: quantitative}
          y: {field: residual, type: quantitative}
      - transform: [{filter: abs(datum.residual) > 25}]
        mark: {type: text, dy: -9}
        encoding: {<<: *residuals, text: {field: species}}
      - data: {values: [{level: 0}]}
        mark: {type: rule, strokeDash: [3, 3]}
        encoding: {y: {field: level, type: quantitative}}
regression-by-group:
  data: penguins
  shows: [Adelie]
  spec:
    encoding: &bills {x: *length, y: *depth, color: *species}
    layer:
      - mark: circle
      - mark: line
        transform: [{regression: bill_depth, "on": bill_length, groupby: [species]}]
coefficients:
  data: mammals
  shows: [slope 0.0]
  spec:
    layer:
      - {mark: circle, encoding: {x: *gestation, y: *span}}
      - transform:
          - {filter: isValid(datum.gestation) && isValid(datum.life_span)}
          - {regression: life_span, "on": gestation, params: true}
          - {calculate: "'slope ' + format(datum.coef[1], '.3f')", as: said}
        mark: {type: text, x: 60, y: 12}
        encoding: {text: {field: said}}
loess:
  data: nile
  shows: [year]
  spec:
    encoding: &nile
      x: &year {field: year, type: quantitative, scale: {zero: false}, axis: {format: d}}
      y: &volume {field: volume, type: quantitative}
    layer:
      - mark: point
      - {mark: line, transform: [{loess: volume, "on": year, bandwidth: 0.4}]}
moving-average:
  data: nile
  shows: [average]
  spec:
    transform:
      - window: [{op: mean, field: volume, as: average}]
        frame: [-5, 5]
        sort: [{field: year}]
    mark: line
    encoding: {x: *year, y: {field: average, type: quantitative}}
years-as-time:
  data: co2
  shows: ["1970"]
  spec:
    mark:
      type: area
      color: {gradient: linear, x1: 1, x2: 1, y1: 1, y2: 0,
              stops: [{offset: 0, color: white}, {offset: 1, color: teal}]}
    encoding: {x: {field: year, type: temporal}, y: {field: co2, type: quantitative}}
densities:
  data: penguins
  shows: [density]
  spec:
    transform: [{density: flipper_length, groupby: [species], extent: [165, 240]}]
    mark: {type: area, opacity: 0.5}
    encoding:
      x: {field: value, type: quantitative}
      y: {field: density, type: quantitative, stack: null}
      color: *species
quantiles:
  fit: life
  shows: [normal]
  spec:
    transform:
      - {quantile: residual, step: 0.02}
      - {calculate: quantileNormal(datum.prob), as: normal}
    mark: point
    encoding: {x: {field: normal, type: quantitative}, y: {field: value, type: quantitative}}
heatmap:
  data: cars
  shows: [Europe]
  spec:
    transform: [{aggregate: [{op: count, as: cars}], groupby: [origin, cylinders]}]
    encoding: {x: {field: cylinders, type: ordinal}, y: {field: origin}}
    layer:
      - {mark: rect, encoding: {color: {field: cars, type: quantitative}}}
      - mark: text
        encoding:
          text: {field: cars}
          color: {condition: {test: datum.cars < 50, value: black}, value: white}
columns:
  data: penguins
  shows: [Biscoe]
  spec:
    mark: circle
    encoding: {<<: *bills, column: {field: island}}
wrapped-facets:
  data: loblolly
  shows: ["301"]
  spec:
    facet: {field: seed_source}
    columns: 5
    spec:
      mark: {type: line, point: true}
      height: 70
      encoding: {x: {field: age, type: quantitative}, y: {field: height, type: quantitative}}
rows:
  data: cars
  shows: [USA]
  spec:
    mark: bar
    height: 70
    encoding: {x: {field: mpg, bin: true}, y: {aggregate: count, title: cars}, row: {field: origin}}
matrix:
  data: penguins
  shows: [flipper length (mm)]
  spec:
    repeat:
      row: [bill_length, bill_depth, flipper_length]
      column: [bill_length, bill_depth, flipper_length]
    spec:
      mark: {type: circle, size: 10}
      encoding:
        x: {field: {repeat: column}, type: quantitative, scale: {zero: false}}
        y: {field: {repeat: row}, type: quantitative, scale: {zero: false}}
        color: *species
folded:
  data: penguins
  shows: [bill_depth]
  spec:
    transform: [{fold: [bill_length, bill_depth]}]
    mark: tick
    encoding: {x: {field: value, type: quantitative}, y: {field: key}}
pivoted:
  data: penguins
  shows: [male]
  spec:
    transform: [{pivot: sex, value: body_mass, groupby: [species], op: mean}]
    mark: {type: point, size: 90}
    encoding:
      x: {field: female, type: quantitative}
      y: {field: male, type: quantitative}
      color: *species
looked-up:
  data: penguins
  shows: [Pygoscelis papua]
  spec:
    transform:
      - lookup: species
        from:
          key: name
          fields: [latin]
          data:
            values:
              - {name: Adelie, latin: Pygoscelis adeliae}
              - {name: Chinstrap, latin: Pygoscelis antarcticus}
              - {name: Gentoo, latin: Pygoscelis papua}
    mark: bar
    encoding: {x: *count, y: {field: latin, sort: -x}}
jittered:
  data: penguins
  shows: [Gentoo]
  spec:
    transform: [{calculate: random(), as: jitter}]
    mark: circle
    height: 200
    encoding: {x: *mass, y: *species, yOffset: {field: jitter, type: quantitative}}
ring:
  data: cars
  shows: [Where they were made]
  spec:
    title: {text: Where they were made, subtitle: Models of 1970 to 1982}
    mark: {type: arc, innerRadius: 60}
    encoding: {theta: *count, color: {field: origin}}
deviations:
  data: mammals
  shows: [Little brown bat]
  spec:
    transform:
      - {joinaggregate: [{op: mean, field: sleep, as: usual}]}
      - {calculate: "datum['sleep'] - datum.usual", as: extra}
      - {filter: datum.extra > 6}
    mark: bar
    encoding: {x: {field: extra, type: quantitative}, y: {field: species, sort: -x}}
side-by-side:
  data: mammals
  shows: [Logged]
  spec:
    hconcat:
      - title: As recorded
        mark: circle
        encoding:
          x: {field: body_weight, type: quantitative}
          y: {field: brain_weight, type: quantitative}
      - title: Logged
        mark: circle
        encoding:
          x: {field: body_weight, type: quantitative, scale: {type: log}}
          y: {field: brain_weight, type: quantitative, scale: {type: log}}
slider:
  fit: life
  shows: [gestation (days)]
  spec:
    params: [{name: slope, value: 0.05, bind: {input: range, min: 0, max: 0.2, step: 0.01, name: Slope}}]
    transform: [{calculate: 7 + slope * datum.gestation, as: guess}]
    encoding: {x: *gestation}
    layer:
      - {mark: circle, encoding: {y: *span}}
      - mark: {type: line, clip: true, color: var(--figure-orange)}
        encoding: {y: {field: guess, type: quantitative, scale: {domain: [0, 100]}}}
curve-with-no-data:
  shows: [chance]
  spec:
    data: {sequence: {start: -6, stop: 6, step: 0.1, as: x}}
    params: [{name: b, value: 1, bind: {input: range, min: -3, max: 3, step: 0.5}}]
    transform: [{calculate: 1 / (1 + exp(-b * datum.x)), as: chance}]
    mark: line
    encoding: {x: {field: x, type: quantitative}, y: {field: chance, type: quantitative}}
chosen-column:
  data: cars
  shows: [chosen]
  spec:
    params: [{name: column, value: weight, bind: {input: select, options: [weight, displacement]}}]
    transform: [{calculate: "datum[column]", as: chosen}]
    mark: circle
    encoding: {x: {field: chosen, type: quantitative}, y: {field: mpg, type: quantitative}}
radio:
  data: penguins
  shows: [Adelie]
  spec:
    params:
      - name: place
        select: {type: point, fields: [island]}
        value: [{island: Dream}]
        bind: {input: radio, options: [Dream, Biscoe, Torgersen], name: Island}
    mark: circle
    encoding: {<<: *bills, opacity: {condition: {param: place, value: 1}, value: 0.15}}
checkbox:
  data: nile
  shows: [year]
  spec:
    params: [{name: joined, value: true, bind: {input: checkbox, name: Join the points}}]
    encoding: *nile
    layer: [{mark: circle}, {mark: {type: line, opacity: {expr: "joined ? 1 : 0"}}}]
brush:
  data: penguins
  shows: [Count of Records]
  spec:
    vconcat:
      - params: [{name: brush, select: interval}]
        mark: circle
        encoding: {<<: *bills, color: {condition: {param: brush, <<: *species}, value: gray}}
      - transform: [{filter: {param: brush}}]
        mark: bar
        encoding: {x: *count, y: *species, color: *species}
zoom:
  data: cars
  shows: [weight]
  spec:
    params: [{name: grid, select: interval, bind: scales}]
    mark: point
    encoding: {x: {field: weight, type: quantitative}, y: {field: mpg, type: quantitative}}
overview:
  data: nile
  shows: [year]
  spec:
    vconcat:
      - mark: line
        encoding: {x: {field: year, type: quantitative, scale: {domain: {param: span}}}, y: *volume}
      - params: [{name: span, select: {type: interval, encodings: [x]}}]
        height: 60
        mark: area
        encoding: *nile
legend:
  data: penguins
  shows: [Adelie]
  spec:
    params: [{name: picked, select: {type: point, fields: [species]}, bind: legend}]
    mark: circle
    encoding: {<<: *bills, opacity: {condition: {param: picked, value: 1}, value: 0.1}}
nearest:
  fit: life
  shows: [residual]
  spec:
    params: [{name: near, select: {type: point, "on": pointerover, nearest: true}}]
    mark: circle
    encoding:
      <<: *residuals
      size: {condition: {param: near, empty: false, value: 200}, value: 40}
      tooltip: [{field: species}, {field: residual, type: quantitative, format: .1f}]
