import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Form, type Submit } from './forms.js';

export interface Closable {
  onClose: () => void;
}

/** A click beside it does not close it, since that would lose what was typed. */
export function Sheet({
  title,
  onClose,
  children,
}: Closable & { title: string; children: ReactNode }): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  useEffect(
    () => body.current?.querySelector<HTMLElement>(':scope > form > .field > :is(input, textarea)')?.focus(),
    [],
  );
  return (
    <ModalOverlay className="overlay" isOpen onOpenChange={onClose}>
      <Modal className="sheet">
        <Dialog>
          <Heading slot="title">{title}</Heading>
          <div ref={body}>{children}</div>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}

interface FormDialogProps extends Closable {
  title: string;
  submit: string;
  isDangerous?: boolean;
  onSubmit: Submit;
  /** Called for the button alone. Escape, which is easily pressed by mistake, only closes. */
  onCancel?: () => void;
  children: ReactNode;
}

export function FormDialog({
  title,
  submit,
  isDangerous,
  onSubmit,
  onCancel,
  onClose,
  children,
}: FormDialogProps): ReactNode {
  const buttons = (
    <>
      <button className={isDangerous ? 'danger' : 'primary'}>{submit}</button>
      <button
        type="button"
        onClick={() => {
          onCancel?.();
          onClose();
        }}
      >
        Cancel
      </button>
    </>
  );
  return (
    <Sheet title={title} onClose={onClose}>
      <Form onSubmit={onSubmit} onDone={onClose} buttons={buttons}>
        {children}
      </Form>
    </Sheet>
  );
}

export type DialogOf = (props: Closable) => ReactNode;

interface DialogButtonProps {
  dialog: DialogOf;
  className?: string;
  children: ReactNode;
}

export function DialogButton({ dialog, className, children }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className={className} onClick={() => setOpen(true)}>
        {children}
      </button>
      {isOpen && dialog({ onClose: () => setOpen(false) })}
    </>
  );
}
