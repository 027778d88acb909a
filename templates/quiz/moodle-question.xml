{# As in Moodle's own exports, HTML goes in CDATA, which has to be broken round any "]]>". #}
{% macro html(content) %}
<text><![CDATA[{{ content | trim | safe | replace("]]>" | safe, "]]]]><![CDATA[>" | safe) }}]]></text>
{% for name, data in attached(content) %}
<file name="{{ name }}" path="/" encoding="base64">{{ data }}</file>
{% endfor %}
{% endmacro %}
<question type="{{ type }}">
{# Moodle takes what follows "<" in a name for a tag, and drops it. #}
<name><text>{{ name | replace("<", "&lt;") }}</text></name>
<questiontext format="html">{{ html(text) }}</questiontext>
<generalfeedback format="html">{{ html(with_tex(solution)) }}</generalfeedback>
{% if type != "cloze" %}
<defaultgrade>{{ '%.7g' | format(points) }}</defaultgrade>
{% endif %}
{% if type == "multichoice" %}
<single>{{ "false" if kind == "multiple" else "true" }}</single>
<shuffleanswers>false</shuffleanswers>
<answernumbering>none</answernumbering>
<partiallycorrectfeedback format="html">{{ html(with_tex(otherwise)) }}</partiallycorrectfeedback>
<incorrectfeedback format="html">{{ html(with_tex(otherwise)) }}</incorrectfeedback>
{% elif type == "essay" %}
<responseformat>editor</responseformat>
<responserequired>{{ 0 if kind == "sketch" else 1 }}</responserequired>
<responsefieldlines>5</responsefieldlines>
<attachments>{{ 1 if kind == "sketch" else 0 }}</attachments>
<attachmentsrequired>0</attachmentsrequired>
<graderinfo format="html">{{ html(with_tex(solution)) }}</graderinfo>
{% endif %}
{% for answer in answers %}
{% if type == "multichoice" %}
<answer fraction="{{ '%.7g' | format(answer.percent) }}" format="html">{{ html(with_tex(answer.text)) }}
{% else %}
<answer fraction="{{ '%.7g' | format(answer.percent) }}" format="moodle_auto_format"><text>{{ answer.text }}</text>
{% endif %}
<feedback format="html">{{ html(with_tex(answer.feedback)) }}</feedback>
{% if answer.tolerance is not none %}
<tolerance>{{ answer.tolerance }}</tolerance>
{% endif %}
</answer>
{% endfor %}
{% for hint in hints %}
<hint format="html">{{ html(with_tex(hint)) }}</hint>
{% endfor %}
</question>
