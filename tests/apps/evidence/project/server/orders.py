def add(order):
    return order["total"]
