// Keeps a fault in one view from blanking the console, and from losing what was typed in the grid.
import { Component, type ReactNode } from "react";
import { Notice } from "../parts/Notice";

interface Props {
  /** Going to another address clears the fault. */
  address: string;
  children: ReactNode;
}

export class Bulkhead extends Component<Props, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError = () => ({ hasFailed: true });

  override componentDidUpdate(before: Props, was: { hasFailed: boolean }) {
    if (was.hasFailed && before.address !== this.props.address) this.setState({ hasFailed: false });
  }

  override render() {
    if (!this.state.hasFailed) return this.props.children;
    return (
      <Notice tone="bad">
        <p>A fault in the console kept it from showing this view. Nothing that was saved is affected.</p>
        <button onClick={() => this.setState({ hasFailed: false })}>Try again</button>
      </Notice>
    );
  }
}
