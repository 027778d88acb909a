<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="q{{ quiz.id }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
<title>{{ quiz.title }}</title>
<shuffle_answers>false</shuffle_answers>
<quiz_type>assignment</quiz_type>
<points_possible>{{ "%.7g" | format(points) }}</points_possible>
<available>false</available>
</quiz>
