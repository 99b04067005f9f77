// Ten everyday jobs on real apps, as each server would best be asked to do them.
//
// Both are told the words on the page beforehand, as an agent is that has just written it. Playwright
// MCP gets selectors in place of references, and so needs no snapshot either. Its `code` is the same
// job as one script for `browser_run_code_unsafe`, which runs outside any fence.
import assert from 'node:assert/strict';

/**
 * @typedef {[tool: string, input: Record<string, unknown>]} Call
 * @typedef {object} Job
 * @property {string} name
 * @property {Call[]} scout
 * @property {Call[]} playwright
 * @property {string} code The body of a function of `page`, which is at `path` by then.
 * @property {string} path
 * @property {(said: string, state: any) => void} check Is given all that the server said.
 */

const ADD_HARVEST = '/admin/farm/harvest/add/';
const GROWER = '.field-grower [role=combobox]';
const DONE = 'The harvest';

/** @type {(steps: object[], find?: string) => Call} */
const run = (steps, find) => ['browser_run', { steps, find }];
/** @type {(target: string) => Call} */
const click = (target) => ['browser_click', { target }];
/** @type {(text: string) => Call} */
const find = (text) => ['browser_find', { text }];
/** @type {(...fields: [type: string, target: string, value: string][]) => Call} */
const fill = (...fields) => [
  'browser_fill_form',
  { fields: fields.map(([type, target, value]) => ({ name: target, type, target, value })) },
];
/** @type {(pattern: RegExp) => Job['check']} */
const says = (pattern) => (said) => assert.match(said, pattern);

/**
 * @param {string} origin
 * @param {string} picture The path of a PNG of 640 by 480 pixels.
 * @returns {Job[]}
 */
export function jobs(origin, picture) {
  /** @type {(path: string) => Call} */
  const go = (path) => ['browser_navigate', { url: origin + path }];
  /** @type {(name: string, path: string, job: (goto: object, open: Call) => Omit<Job, 'name' | 'path'>) => Job} */
  const job = (name, path, rest) => ({ name, path, ...rest({ goto: path }, go(path)) });
  return [
    job('Read a value from a list', '/admin/farm/harvest/', (goto, open) => ({
      scout: [run([goto], 'Lot 73')],
      playwright: [open, ['browser_snapshot', { target: 'tr:has(a:text-is("Lot 73"))' }]],
      code: `return page.locator('tr:has(a:text-is("Lot 73"))').innerText()`,
      check: says(/219\.25/),
    })),
    job('Fill a wizard', '/enrol/', (goto, open) => ({
      scout: [
        run([
          goto,
          { fill: 'Name', text: 'Ada' },
          { fill: 'Email', text: 'ada@example.test' },
          { click: 'Submit' },
          { select: 'Crop', text: 'Pears' },
          { fill: 'Hectares', text: '4' },
          { click: 'Submit' },
          { click: 'Agreed' },
          { click: 'Submit' },
        ]),
      ],
      playwright: [
        open,
        fill(['textbox', '#id_0-name', 'Ada'], ['textbox', '#id_0-email', 'ada@example.test']),
        click('[type=submit][value=submit]'),
        fill(['combobox', '#id_1-crop', 'Pears'], ['textbox', '#id_1-hectares', '4']),
        click('[type=submit][value=submit]'),
        click('#id_2-agreed'),
        click('[type=submit][value=submit]'),
      ],
      code: `const next = () => page.click('[type=submit][value=submit]');
        await page.fill('#id_0-name', 'Ada'); await page.fill('#id_0-email', 'ada@example.test'); await next();
        await page.selectOption('#id_1-crop', 'Pears'); await page.fill('#id_1-hectares', '4'); await next();
        await page.check('#id_2-agreed'); await next(); return page.innerText('h1')`,
      check: (_, state) => assert(state.growers.includes('Ada of 4 ha of pears')),
    })),
    job('Find why a save fails', '/admin/farm/label/add/', (goto, open) => ({
      scout: [run([goto, { fill: 'Name', text: 'early' }, { click: 'Save' }], 'Exception Value')],
      playwright: [
        open,
        ['browser_type', { target: '#id_name', text: 'early', submit: true }],
        ['browser_snapshot', { target: '#summary' }],
      ],
      code: `await page.fill('#id_name', 'early'); await page.click('[name=_save]'); return page.innerText('#summary')`,
      check: says(/NOT NULL constraint failed: farm_label\.colour/),
    })),
    job('Reorder by drag', '/cms/pages/2/?ordering=ord', (goto, open) => ({
      scout: [run([goto, { drag: 'Item 1 of 4', to: 'Item 3 of 4' }], 'moved')],
      playwright: [
        open,
        [
          'browser_drag',
          { startTarget: 'text=Item 1 of 4 >> ..', endTarget: 'text=Item 3 of 4 >> ..' },
        ],
      ],
      code: `const saved = page.waitForResponse(/set_position/);
        await page.dragAndDrop('text=Item 1 of 4 >> ..', 'text=Item 3 of 4 >> ..', { steps: 5 }); await saved`,
      check: (_, state) => assert.notEqual(state.articles[0].title, 'Pruning'),
    })),
    job('Add a record, with a searching select', ADD_HARVEST, (goto, open) => ({
      scout: [
        run(
          [
            goto,
            { fill: 'Title', text: 'Late lot' },
            { select: 'Grower', text: 'Hill' },
            { select: 'Grade', text: 'Second' },
            { fill: 'Price', text: '9' },
            { click: 'Save' },
          ],
          DONE,
        ),
      ],
      playwright: [
        open,
        click(GROWER),
        click('.select2-results >> text=Hill'),
        fill(
          ['textbox', '#id_title', 'Late lot'],
          ['combobox', '#id_grade', 'Second'],
          ['textbox', '#id_price', '9'],
        ),
        click('[name=_save]'),
        find(DONE),
      ],
      code: `await page.click('${GROWER}'); await page.click('.select2-results >> text=Hill');
        await page.fill('#id_title', 'Late lot'); await page.selectOption('#id_grade', 'Second'); await page.fill('#id_price', '9');
        await page.click('[name=_save]'); return page.innerText('.messagelist')`,
      check(said, state) {
        assert.match(said, /added successfully/);
        assert(state.harvests.includes('Late lot, Hill, b'));
      },
    })),
    job("Read an API call's answer", ADD_HARVEST, (goto, open) => ({
      scout: [
        run([goto, { select: 'Grower', text: 'Hill' }], 'Grower:'),
        ['browser_network', { url: 'autocomplete' }],
      ],
      playwright: [
        open,
        click(GROWER),
        ['browser_network_requests', { filter: 'autocomplete', static: false }],
        ['browser_network_request', { index: 'LISTED', part: 'response-body' }],
      ],
      code: `const answer = page.waitForResponse(/autocomplete\\/\\?/); await page.click('${GROWER}'); return (await answer).text()`,
      check: says(/pagination/),
    })),
    job('See the page when a call fails', ADD_HARVEST, (goto, open) => ({
      scout: [
        run(
          [
            goto,
            { mock: { url: '/admin/autocomplete/', status: 500 } },
            { click: { role: 'combobox', name: '' } },
            { mock: { url: '*', clear: true } },
          ],
          'results',
        ),
      ],
      // It has no tool of its own for a mock.
      playwright: [
        open,
        [
          'browser_run_code_unsafe',
          {
            code: `(page) => page.route('**/admin/autocomplete/**', (route) => route.fulfill({ status: 500 }), { times: 1 })`,
          },
        ],
        click(GROWER),
        find('results'),
      ],
      code: `await page.route('**/admin/autocomplete/**', (route) => route.fulfill({ status: 500 }), { times: 1 });
        await page.click('${GROWER}'); return page.innerText('.select2-results__message')`,
      check: says(/could not be loaded/),
    })),
    job('Upload a picture', '/cms/images/multiple/add/', (goto, open) => ({
      scout: [
        run(
          [
            goto,
            {
              upload: 'Or choose from your computer',
              file: { name: 'field.png', mimeType: 'image/png', filePath: picture },
            },
          ],
          'successful',
        ),
      ],
      playwright: [
        open,
        click('#fileupload >> ..'),
        ['browser_file_upload', { paths: [picture] }],
        find('successful'),
      ],
      code: `await page.setInputFiles('#fileupload', ${JSON.stringify(picture)}); return page.innerText('.upload-success .status-msg.success')`,
      check(said, state) {
        assert.match(said, /Upload successful/);
        assert.deepEqual(state.images, ['640x480']);
      },
    })),
    job('Edit rich text and publish', '/cms/pages/6/edit/', (goto, open) => ({
      scout: [
        run(
          [
            goto,
            { fill: 'Body', text: 'Keep cool.' },
            { click: 'More actions' },
            { click: 'Publish' },
          ],
          'has been published',
        ),
      ],
      playwright: [
        open,
        ['browser_type', { target: '[contenteditable=true]', text: 'Keep cool.' }],
        click('footer >> role=button[name="More actions"]'),
        click('[name=action-publish]'),
        find('has been published'),
      ],
      code: `await page.fill('[contenteditable=true]', 'Keep cool.'); await page.waitForSelector('[name=body][value*="Keep cool"]', { state: 'attached' });
        await page.click('footer >> role=button[name="More actions"]'); await page.click('[name=action-publish]'); return page.innerText('.messages .success')`,
      check: (_, state) => assert.match(state.articles.at(-1).body, />Keep cool\.</),
    })),
    job('Check a phone layout', '/cms/pages/2/', (goto, open) => ({
      scout: [run([goto, { emulate: { mobile: true } }], 'sidebar')],
      playwright: [
        ['browser_resize', { width: 390, height: 844 }],
        open,
        find('sidebar'),
        // Scout's rules judge this by themselves.
        [
          'browser_evaluate',
          { function: '() => document.documentElement.scrollWidth > innerWidth' },
        ],
      ],
      code: `await page.setViewportSize({ width: 390, height: 844 });
        return [await page.locator('.sidebar-nav-toggle').ariaSnapshot(), await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)]`,
      check: says(/Toggle sidebar/),
    })),
  ];
}
