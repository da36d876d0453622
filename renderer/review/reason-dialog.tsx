import { Button, Group, Modal, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { type FormEvent, useState } from 'react';
import { countOfFindings } from '../../shared/review/wording.ts';
import { changePreferences } from '../actions.ts';
import { useText } from '../language.ts';
import { decide } from './project-actions.ts';
import { type Question, useReview } from './review-store.ts';

const VERBS = {
  approve: { status: 'approved', title: { en: 'Approve', zh: '批准' }, button: { en: 'Approve', zh: '批准' } },
  resolve: {
    status: 'resolved',
    title: { en: 'Resolve', zh: '标记为已解决：' },
    button: { en: 'Resolve', zh: '确定' },
  },
  note: { status: undefined, title: { en: 'Note on', zh: '备注' }, button: { en: 'Save', zh: '保存' } },
} as const;

const close = () => useReview.setState({ question: null });

/** Asks for the name and the reason that go with a decision, or for a note. */
export function ReasonDialog() {
  const question = useReview((state) => state.question);
  return question && <Dialog {...question} />;
}

function Dialog({ verb, findingIds, note: earlierNote }: Question) {
  const t = useText();
  const reviewer = useReview((state) => state.reviewer);
  const [name, setName] = useState(reviewer);
  const [note, setNote] = useState(earlierNote);
  const [isSaving, setSaving] = useState(false);
  const { status, title, button } = VERBS[verb];
  const isApproval = verb === 'approve';
  const isComplete = name.trim() !== '' && (!status || note.trim() !== '');
  const count = countOfFindings(findingIds.length);

  async function save(event: FormEvent) {
    event.preventDefault();
    if (!isComplete || isSaving) return;
    setSaving(true);
    if (name !== reviewer) await changePreferences({ reviewer: name.trim() });
    // After a failure the dialog stays, so that nothing typed is lost.
    if (await decide(findingIds, { note: note.trim(), status })) close();
    else setSaving(false);
  }

  return (
    <Modal opened onClose={close} closeOnClickOutside={false} title={`${t(title)} ${t(count)}`}>
      <Stack component="form" gap="sm" onSubmit={save}>
        <Textarea
          data-autofocus
          rows={3}
          label={t(status ? { en: 'Reason', zh: '理由' } : { en: 'Note', zh: '备注' })}
          placeholder={
            isApproval ? t({ en: 'A steel sleeve protects the crossing', zh: '交叉处已加设钢套管' }) : undefined
          }
          value={note}
          onChange={(event) => setNote(event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && save(event)}
        />
        <TextInput
          label={t({ en: 'Your name', zh: '处理人' })}
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
        {isApproval && (
          <Text size="xs" c="dimmed">
            {t({
              en: 'An approval lasts through later revisions, and lapses if the gap gets worse.',
              zh: '批准在后续版本中继续有效；净距变得更差时自动失效。',
            })}
          </Text>
        )}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={close}>
            {t({ en: 'Cancel', zh: '取消' })}
          </Button>
          <Button type="submit" disabled={!isComplete} loading={isSaving}>
            {t(button)}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
