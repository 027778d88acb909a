{# Canvas recognises each kind by the shape that its own exporter gives it, so these follow that. #}
{% macro html(content) %}<material><mattext texttype="text/html">{{ content | forceescape }}</mattext></material>{% endmacro %}
{% macro plain(text) %}<material><mattext texttype="text/plain">{{ text }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro picked(gap, index, response="response1") %}<varequal respident="{{ response }}">{{ 1000 * gap + index }}</varequal>{% endmacro %}
{% macro scored() %}<setvar action="Set" varname="SCORE">100</setvar>{% endmacro %}
{% macro comment(condition, name) %}<respcondition continue="Yes"><conditionvar>{{ condition }}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ name }}"/></respcondition>{% endmacro %}
{% macro feedback(name, content) %}<itemfeedback ident="{{ name }}"><flow_mat>{{ html(lean(content)) }}</flow_mat></itemfeedback>{% endmacro %}
{% set always %}<other/>{% endset %}
{% set has_blanks = type in ("multiple_dropdowns_question", "fill_in_multiple_blanks_question") %}
{% set options = gaps[0][1] if gaps and not has_blanks else [] %}
<item ident="i{{ id }}" title="{{ name }}">
<itemmetadata><qtimetadata>
{{ field("question_type", type) }}
{{ field("points_possible", "%.7g" | format(points)) }}
</qtimetadata></itemmetadata>
<presentation>
{{ html(text) }}
{% if has_blanks %}
{% for gap, entries in gaps %}
<response_lid ident="response_blank{{ gap }}">
<material><mattext>blank{{ gap }}</mattext></material>
<render_choice>
{% for entry in entries %}
<response_label ident="{{ 1000 * gap + loop.index }}">{{ plain(entry.text) }}</response_label>
{% endfor %}
</render_choice>
</response_lid>
{% endfor %}
{% elif options %}
<response_lid ident="response1" rcardinality="{{ "Multiple" if type == "multiple_answers_question" else "Single" }}">
<render_choice>
{% for option in options %}
<response_label ident="{{ 1000 + loop.index }}">{{ plain(option.text) if type == "true_false_question" else html(lean(option.html)) }}</response_label>
{% endfor %}
</render_choice>
</response_lid>
{% else %}
<response_str ident="response1" rcardinality="Single">
<render_fib{% if margins %} fibtype="Decimal"{% endif %}><response_label ident="answer1" rshuffle="No"/></render_fib>
</response_str>
{% endif %}
</presentation>
<resprocessing>
<outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
{% if solution %}
{{ comment(always, "general_fb") }}
{% endif %}
{% for option in options %}
{% if option.feedback %}
{{ comment(picked(1, loop.index), (1000 + loop.index) ~ "_fb") }}
{% endif %}
{% endfor %}
{% if margins %}
{% for margin in margins %}
<respcondition continue="No"><conditionvar><or>
<varequal respident="response1">{{ margin.value }}</varequal>
<and><vargte respident="response1">{{ margin.low }}</vargte><varlte respident="response1">{{ margin.high }}</varlte></and>
</or></conditionvar>{{ scored() }}</respcondition>
{% endfor %}
{% elif has_blanks %}
{% for gap, entries in gaps %}
{% for entry in entries %}
{% if entry.right %}
<respcondition><conditionvar>{{ picked(gap, loop.index, "response_blank" ~ gap) }}</conditionvar><setvar action="Add" varname="SCORE">{{ '%.2f' | format(100 / gaps | length) }}</setvar></respcondition>
{% endif %}
{% endfor %}
{% endfor %}
{% elif type == "multiple_answers_question" %}
<respcondition continue="No"><conditionvar><and>
{% for option in options %}
{% if option.right %}{{ picked(1, loop.index) }}{% else %}<not>{{ picked(1, loop.index) }}</not>{% endif %}
{% endfor %}
</and></conditionvar>{{ scored() }}</respcondition>
{% elif options %}
<respcondition continue="No"><conditionvar>{% for option in options %}{% if option.right %}{{ picked(1, loop.index) }}{% endif %}{% endfor %}</conditionvar>{{ scored() }}</respcondition>
{% else %}
<respcondition continue="No"><conditionvar>{{ always }}</conditionvar></respcondition>
{% endif %}
{% if otherwise and not has_blanks %}
{{ comment(always, "general_incorrect_fb") }}
{% endif %}
</resprocessing>
{% if solution %}
{{ feedback("general_fb", solution) }}
{% endif %}
{% if otherwise %}
{{ feedback("general_incorrect_fb", otherwise) }}
{% endif %}
{% for option in options %}
{% if option.feedback %}
{{ feedback((1000 + loop.index) ~ "_fb", option.feedback) }}
{% endif %}
{% endfor %}
</item>
