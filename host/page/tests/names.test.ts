// The names of controls, beside those that the browser itself gives them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, controlsOf, open, page } from './harness.ts';

const CASES = {
  'text that is not displayed': '<button id=it>Save<span hidden> all</span></button>',
  'invisible text': '<button id=it>Save<span style="visibility:hidden"> all</span></button>',
  'text for screen readers':
    '<button id=it><span style="position:absolute;clip:rect(0,0,0,0)">Save</span></button>',
  "a picture's description":
    '<button id=it><svg><title>Save</title><desc>A disk</desc></svg></button>',
  'generated text':
    '<style>#it::before{content:"New "}#it::after{content:" now"}</style><button id=it>order</button>',
  'generated text inside': '<style>i::before{content:"Star"}</style><button id=it><i></i></button>',
  'an alternative to generated text':
    '<style>#it::before{content:"*" / "Star "}</style><button id=it>it</button>',
  'a generated attribute':
    '<style>#it::after{content:attr(data-count)}</style><button id=it data-count=3>Inbox</button>',
  'generated text that only reserves room':
    '<style>#it::before{content:"Code";visibility:hidden}</style><button id=it>Code</button>',
  'a fallback role': '<div id=it role="doohickey button" tabindex=0>Save</div>',
  'two labels': '<label for=it>Name</label><input id=it><label for=it>(required)</label>',
  'a label around two fields': '<label>Range <input title=From><input id=it title=To></label>',
  'a reference inside':
    '<span id=word hidden>Save</span><button id=it><i aria-labelledby=word></i></button>',
  'blocks inside': '<a id=it href=/a><div>Order</div><div>12</div></a>',
};

async function browsersName() {
  const session = await page.context().newCDPSession(page);
  const { result } = await session.send('Runtime.evaluate', { expression: 'it' });
  const { nodes } = await session.send('Accessibility.getPartialAXTree', {
    objectId: result.objectId,
    fetchRelatives: false,
  });
  await session.detach();
  return nodes[0].name?.value.trim();
}

for (const [kind, body] of Object.entries(CASES)) {
  test(`a name with ${kind} is the browser's`, async () => {
    const control = (await controlsOf(body)).find(({ detail }) => detail.handle === 'it');
    assert.equal(control?.name, await browsersName());
  });
}

test('for a baseline of the first edition, names stay as they were', async () => {
  await open(CASES['generated text'], { edition: 'first' });
  assert.equal((await call('scan', 'check')).controls[0].name, 'order');
});

test("a sidebar's links are shared navigation, and its buttons are not", async () => {
  const controls = await controlsOf(
    '<aside><a href=/a>A</a><button>Save</button></aside><main><aside><a href=/b>B</a>',
  );
  assert.deepEqual(
    controls.map(({ flags }) => flags.includes('shell')),
    [true, false, false],
  );
});

test('a link is marked if a hidden one of its name leads elsewhere', async () => {
  const controls = await controlsOf(
    '<a href=/a>A</a><a href=/b>B</a><p hidden><a href=/c>A</a><a href=/b>B</a>',
  );
  assert.deepEqual(
    controls.map(({ flags }) => flags.includes('hasTwin')),
    [true, false],
  );
});
