import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { MAX_BCF_XML_BYTES } from '../../main/limits.ts';
import { readBcf } from '../../main/reports/bcf/read-bcf.ts';
import { InputError } from '../../shared/input-error.ts';
import { corpusIsAbsent, corpusPath, scratchFolder } from '../support/workspace.ts';

describe.skipIf(corpusIsAbsent())("buildingSMART's sample files", () => {
  const read = (name) => readBcf(corpusPath('bcf', 'cases', name));

  it('version 2.1, with every field', async () => {
    const topics = await read('v2.1-maximum-information.bcf');
    expect(topics.map(({ title }) => title).sort()).toEqual(['Maximum Content', 'Referenced topic']);
    const full = topics.find(({ title }) => title === 'Maximum Content');
    expect(full).toMatchObject({
      status: 'Open',
      assignedTo: 'linhard@iabi.eu',
      findingId: null,
      date: '2015-06-21T14:22:47Z',
    });
    expect(full.comments.map(({ date }) => date.slice(11, 16))).toEqual(['12:40', '13:07', '14:00', '15:42']);
    expect(full.ids).toHaveLength(5);
  });

  it('version 3.0, with a selection and a parallel camera', async () => {
    const [{ ids, camera }] = await read('v3.0-component-selection.bcf');
    expect(ids).toEqual(['0KkZ20so9BsO1d1hFcfLOl', '1XbKhGD91DvhOpYZbhzGTI', '3D9pjHJ0HCnggyepvsht8s']);
    expect(camera.position[1]).toBeCloseTo(-39.1314);
  });

  it('version 3.0, whose hidden components are no selection', async () => {
    const [{ ids, camera }] = await read('v3.0-perspective-camera.bcf');
    expect(ids).toEqual([]);
    expect(camera.direction[1]).toBeCloseTo(0.8995);
  });
});

const markup = (status = 'Closed') => `<?xml version="1.0" encoding="UTF-8"?>
<Markup><Topic Guid="g" TopicStatus="${status}"><Title>007</Title>
<Description><![CDATA[a <b> [PipeClear f1]]]></Description>
<Comments><Comment><Date>2026-01-01T00:00:00Z</Date><Author>李</Author><Comment>&#22871;管 &amp; sleeve</Comment></Comment></Comments>
<Viewpoints><ViewPoint><Viewpoint>View.bcfv</Viewpoint></ViewPoint></Viewpoints></Topic></Markup>`;
const VIEWPOINT = `<VisualizationInfo><Components><Coloring><Color Color="FF0000"><Components>
<Component><AuthoringToolId>0042</AuthoringToolId></Component></Components></Color></Coloring></Components></VisualizationInfo>`;

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

function read(bytes) {
  const path = join(scratchFolder(), 'topics.bcf');
  writeFileSync(path, bytes);
  return readBcf(path);
}

describe('a BCF file', () => {
  it.each([
    ['as the standard has it', { 'g/markup.bcf': markup(), 'g/View.bcfv': VIEWPOINT }],
    ['with backslashes and other letter case', { 'g\\Markup.BCF': markup('CLOSED'), 'g\\view.bcfv': VIEWPOINT }],
    [
      'with byte order marks and CRLF',
      { 'g/markup.bcf': `\ufeff${markup('已关闭').replaceAll('\n', '\r\n')}`, 'g/View.bcfv': `\ufeff${VIEWPOINT}` },
    ],
    [
      'packed again on a Mac',
      { '问题/g/markup.bcf': markup(), '问题/g/View.bcfv': VIEWPOINT, '__MACOSX/问题/g/._markup.bcf': '\0' },
    ],
  ])('is read %s', async (_, files) => {
    const comments = [{ author: '李', date: '2026-01-01T00:00:00Z', text: '套管 & sleeve' }];
    expect(await read(zipOf(files))).toMatchObject([
      { title: '007', findingId: 'f1', isClosed: true, comments, ids: ['0042'], camera: null },
    ]);
  });

  it.each(['Resolved', 'Done', 'Not approved', 'ReOpened', ''])(
    'does not approve a topic that is "%s"',
    async (status) => {
      expect(await read(zipOf({ 'g/markup.bcf': markup(status) }))).toMatchObject([{ status, isClosed: false }]);
    },
  );

  const whole = zipOf({ 'g/markup.bcf': markup() });
  const bloated = zipSync({ 'g/markup.bcf': new Uint8Array(MAX_BCF_XML_BYTES + 1) }, { level: 1 });
  it.each([
    ['no archive', strToU8('title,status'), /not a BCF file/],
    ['another kind of archive', zipOf({ 'xl/workbook.xml': '<a/>' }), /not a BCF file/],
    ['cut short', whole.subarray(0, 200), /damaged/],
    ['not well formed', zipOf({ 'g/markup.bcf': markup().slice(0, -20) }), /g\/markup.bcf is not valid XML/],
    ['without its topic', zipOf({ 'g/markup.bcf': '<Markup/>' }), /holds no topic/],
    ['too large once unpacked', bloated, /more than 128 MB/],
  ])('is refused when it is %s', async (_, bytes, message) => {
    const error = await read(bytes).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});
