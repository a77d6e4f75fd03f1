import { Autocomplete } from '@base-ui/react/autocomplete';
import { Radio } from '@base-ui/react/radio';
import { RadioGroup } from '@base-ui/react/radio-group';
import { Switch } from '@base-ui/react/switch';
import { ChevronDown } from 'lucide-react';
import type { AriaAttributes, ReactNode } from 'react';

interface SegmentsProps<T> extends AriaAttributes {
  options: readonly T[];
  labels: Record<T & string, ReactNode>;
  value: T;
  onChange(value: T): void;
}

export function Segments<T extends string>({ options, labels, value, onChange, ...aria }: SegmentsProps<T>) {
  return (
    <RadioGroup className="segments" value={value} onValueChange={(next) => onChange(next)} {...aria}>
      {options.map((option) => (
        <Radio.Root key={option} value={option}>
          {labels[option]}
        </Radio.Root>
      ))}
    </RadioGroup>
  );
}

export function Toggle(props: { checked: boolean; onChange(checked: boolean): void; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the switch renders an input
    <label className="row">
      {props.children}
      <Switch.Root className="switch" checked={props.checked} onCheckedChange={(on) => props.onChange(on)}>
        <Switch.Thumb />
      </Switch.Root>
    </label>
  );
}

export interface Choice {
  value: string;
  label: string;
}

interface ChoiceFieldProps extends AriaAttributes {
  label: string;
  placeholder: string;
  choices: Choice[];
  value: string;
  onChange(value: string): void;
}

/** A menu that also takes any typed value. Its first item, the placeholder, is the blank value. */
export function ChoiceField({ label, placeholder, choices, value, onChange, ...aria }: ChoiceFieldProps) {
  const items = [{ value: '', label: placeholder }, ...choices];
  return (
    <Autocomplete.Root
      items={items}
      mode="none"
      openOnInputClick
      value={value}
      // Escape would otherwise empty the field on its way to closing the sheet.
      onValueChange={(next, { reason }) => reason === 'escape-key' || onChange(next)}
      itemToStringValue={(item: Choice) => item.value}
    >
      <Autocomplete.InputGroup className="choice-field">
        <Autocomplete.Input className="field" aria-label={label} placeholder={placeholder} {...aria} />
        <Autocomplete.Trigger aria-label={`${label} choices`}>
          <ChevronDown />
        </Autocomplete.Trigger>
      </Autocomplete.InputGroup>
      <Autocomplete.Portal>
        <Autocomplete.Positioner align="start" sideOffset={4}>
          <Autocomplete.Popup className="popup">
            <Autocomplete.List aria-label={label}>
              {(item: Choice) => (
                <Autocomplete.Item key={item.value} value={item} className="popup-item">
                  <span className="grow cut">{item.label}</span>
                  {item.label.toLowerCase() !== item.value && <span className="soft">{item.value}</span>}
                </Autocomplete.Item>
              )}
            </Autocomplete.List>
          </Autocomplete.Popup>
        </Autocomplete.Positioner>
      </Autocomplete.Portal>
    </Autocomplete.Root>
  );
}
