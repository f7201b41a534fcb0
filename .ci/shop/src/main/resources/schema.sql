CREATE TABLE orders (id INT PRIMARY KEY, product VARCHAR, quantity INT) AS
  SELECT x, 'product-' || MOD(x, 50), 1 + MOD(x, 3) FROM SYSTEM_RANGE(1, 1000);
