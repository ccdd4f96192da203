{% macro get_where_subquery(relation) -%}
  {%- set condition = (config.get('where') or 'true') | replace('__last_week__', 'current_date - 7') -%}
  {{ return('(select * from ' ~ relation ~ ' where ' ~ condition ~ ') recent') }}
{%- endmacro %}

{% macro snowflake__test_unique(model, column_name) %}
  select lower({{ column_name }}) from {{ model }} group by 1 having count(*) > 1
{% endmacro %}
