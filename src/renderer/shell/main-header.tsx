import type { ReactNode } from 'react';

/** The middle pane's header, which names the window too. The children are its buttons. */
export const MainHeader = ({
  title,
  facts,
  children,
}: {
  title: string;
  facts: ReactNode;
  children?: ReactNode;
}) => (
  <header className="pane-head chat-head row">
    <title>{`${title} · Riff`}</title>
    <div className="grow">
      <h1 className="cut" title={title}>
        {title}
      </h1>
      {facts}
    </div>
    {children}
  </header>
);
