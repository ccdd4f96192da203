{{ config(materialized='dynamic_table', alias='"Daily Revenue"', schema='finance') }}
select * from {{ ref('customer_value') }}
