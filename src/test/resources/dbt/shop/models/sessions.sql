{{ config(materialized='dynamic_table', meta={'landed': {'max_age': '5m', 'min_rows': 1, 'fire_on': 'change'}}) }}
select * from {{ source('raw', 'clicks') }}
