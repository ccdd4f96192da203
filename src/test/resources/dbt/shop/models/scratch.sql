{{ config(materialized='dynamic_table', meta={'landed': {'enabled': false}}) }}
select 1 as id
