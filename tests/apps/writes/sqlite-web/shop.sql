CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, phone TEXT, notes TEXT);
CREATE INDEX customers_by_name ON customers (name);
INSERT INTO customers VALUES (1, 'Ann', NULL, 'Pays late'), (2, 'Bob', '555', NULL);
