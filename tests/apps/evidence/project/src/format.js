export function formatPrice(item) {
  // No item has a price.
  return item.price.toFixed(2);
}
