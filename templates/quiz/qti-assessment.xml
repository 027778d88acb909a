<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="q{{ quiz.id }}" title="{{ quiz.title }}">
<section ident="root_section">
{% for id, name, points, items in groups %}
{% if items | length > 1 %}
<section ident="g{{ id }}" title="{{ name }}">
<selection_ordering><selection>
<selection_number>1</selection_number>
<selection_extension><points_per_item>{{ "%.7g" | format(points) }}</points_per_item></selection_extension>
</selection></selection_ordering>
{{ items | join("\n") }}
</section>
{% else %}
{{ items[0] }}
{% endif %}
{% endfor %}
</section>
</assessment>
</questestinterop>
