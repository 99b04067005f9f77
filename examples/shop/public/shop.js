/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);
/** @type {{slug: string, name: string, price: number}[]} */
const products = await (await fetch('/api/products')).json();
const cart = { items: [products[0]], discount: 0 };
const total = () => cart.items.reduce((sum, item) => sum + item.price, 0) - cart.discount;
Object.assign(/** @type {any} */ (window).__scout ?? {}, { read: () => ({ total: total() }) });

/** @param {string} text */
function notify(text) {
  Object.assign(find('[role=status]'), { textContent: text, hidden: false });
  setTimeout(() => (find('[role=status]').hidden = true), 3000);
}

/**
 * Handles an event, with the button disabled meanwhile.
 * @param {string} selector
 * @param {() => unknown} work
 */
function onPress(selector, work) {
  const button = find(selector);
  (button.form ?? button).addEventListener(
    button.form ? 'submit' : 'click',
    async (/** @type {Event} */ event) => {
      event.preventDefault();
      button.disabled = true;
      await Promise.try(work).finally(() => (button.disabled = false));
    },
  );
}

/** @param {string} html */
const show = (html) => (find('main').innerHTML = html);

/** @type {Record<string, ((slug: string) => void) | undefined>} */
const screens = {
  '': () =>
    show(
      `<h1>Products</h1><ul>${products.map((one) => `<li><a href="/products/${one.slug}">${one.name}</a> $${one.price}`).join('')}</ul>`,
    ),

  products(slug) {
    const product = products.find((one) => one.slug === slug) ?? products[0];
    // Planted: nothing handles the wish list button.
    show(
      `<h1>${product.name}</h1><p>$${product.price}</p><button id="add">Add to cart</button> <button>Save to wish list</button>`,
    );
    onPress('#add', () => {
      cart.items.push(product);
      notify('Added to your cart');
    });
  },

  cart() {
    show(`<h1>Cart</h1><ul>${cart.items.map((item) => `<li>${item.name}`).join('')}</ul><p>Total: $${total()}</p>
      <button id="voucher">Apply welcome voucher</button> <button id="order">Place order</button>`);
    onPress('#voucher', () => {
      // Planted: the voucher can be worth more than the cart.
      cart.discount = 30;
      render();
    });
    onPress('#order', async () => {
      // Planted: the answer is never looked at.
      await fetch('/api/orders', { method: 'POST', body: JSON.stringify(cart) });
      notify('Thank you, your order is placed');
    });
  },

  returns() {
    show(`<h1>Return an item</h1><form><label>Order number <input name="order" pattern="[A-Z]{2}-\\d{4}" required></label>
      <label>Receipt <input type="file" accept=".pdf,image/*" required></label><button>Request return</button></form>`);
    onPress('form button', async () => {
      const answer = await fetch('/api/returns', {
        method: 'POST',
        body: find('[type=file]').files[0],
      });
      notify(answer.ok ? 'Receipt received' : (await answer.json()).error);
    });
  },

  account() {
    show(`<h1>Account</h1><button id="address">Edit address</button> <button id="delete">Delete account</button>
      <dialog aria-label="Address"><form method="dialog"><label>Street <input name="street"></label><button>Done</button></form></dialog>`);
    find('#address').onclick = () => find('dialog').showModal();
    onPress('#delete', () => fetch('/api/account', { method: 'DELETE' }));
  },
};

function render() {
  const [, name, slug] = location.pathname.split('/');
  (screens[name] ?? (() => show('<h1>Not found</h1>')))(slug);
}

addEventListener('click', (event) => {
  const link = /** @type {Element} */ (event.target).closest('a');
  if (!link) return;
  event.preventDefault();
  history.pushState(null, '', link.href);
  render();
});
addEventListener('popstate', render);
render();
