import { Component, type ReactNode } from 'react';

interface Props {
  fallback(error: unknown): ReactNode;
  children: ReactNode;
}

/** Keeps a fault in one part of the page from blanking the rest. */
export class Boundary extends Component<Props, { caught?: { error: unknown } }> {
  override state: { caught?: { error: unknown } } = {};

  static getDerivedStateFromError = (error: unknown) => ({ caught: { error } });

  override render() {
    return this.state.caught ? this.props.fallback(this.state.caught.error) : this.props.children;
  }
}
