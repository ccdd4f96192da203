select * from {{ ref('customer_value') }} where spend < 0
