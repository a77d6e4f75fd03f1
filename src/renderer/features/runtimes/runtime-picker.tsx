import { ChevronDown } from 'lucide-react';
import { type AriaAttributes, useState } from 'react';
import { type CliRuntime, mainRuntimes, runtimeLabels } from '../../../core/contract/runtime.ts';
import { Segments } from '../../ui/inputs.tsx';
import { useOfferedRuntimes } from './store.ts';
import './runtimes.css';

interface Props extends AriaAttributes {
  value: CliRuntime;
  onChange(runtime: CliRuntime): void;
}

/** Segments for the main CLIs alone. With any more it is a menu, so that a role still fits on one row. */
export function RuntimePicker({ value, onChange, ...aria }: Props) {
  const [first] = useState(value);
  const options = useOfferedRuntimes(first, value);
  if (options.length === mainRuntimes.length) {
    return (
      <Segments
        aria-label="Runtime"
        options={options}
        labels={runtimeLabels}
        value={value}
        onChange={onChange}
        {...aria}
      />
    );
  }
  return (
    <span className="runtime-menu">
      <select
        className="field"
        aria-label="Runtime"
        value={value}
        onChange={(event) => onChange(options[event.target.selectedIndex] ?? value)}
        {...aria}
      >
        {options.map((runtime) => (
          <option key={runtime} value={runtime}>
            {runtimeLabels[runtime]}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}
