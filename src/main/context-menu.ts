// Electron shows no context menu of its own. This one appears wherever the page has none.
import {
  app,
  type ContextMenuParams,
  clipboard,
  type MenuItemConstructorOptions as Item,
  Menu,
  type WebContents,
} from 'electron';

function spelling(
  contents: WebContents,
  { misspelledWord, dictionarySuggestions }: ContextMenuParams,
): Item[] {
  if (!misspelledWord) return [];
  return [
    ...dictionarySuggestions.map((label) => ({ label, click: () => contents.replaceMisspelling(label) })),
    {
      label: 'Add to dictionary',
      click: () => contents.session.addWordToSpellCheckerDictionary(misspelledWord),
    },
  ];
}

function editing({ isEditable, selectionText, editFlags }: ContextMenuParams): Item[] {
  if (!isEditable) return selectionText ? [{ role: 'copy' }] : [];
  return [
    { role: 'cut', enabled: editFlags.canCut },
    { role: 'copy', enabled: editFlags.canCopy },
    { role: 'paste', enabled: editFlags.canPaste },
    { role: 'selectAll' },
  ];
}

function media(contents: WebContents, { linkURL, mediaType, x, y }: ContextMenuParams): Item[] {
  return [
    ...(linkURL ? [{ label: 'Copy link', click: () => clipboard.writeText(linkURL) }] : []),
    ...(mediaType === 'image' ? [{ label: 'Copy image', click: () => contents.copyImageAt(x, y) }] : []),
  ];
}

export function showContextMenus(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.on('context-menu', (_menuEvent, params) => {
      const groups = [spelling(contents, params), editing(params), media(contents, params)];
      const template = groups
        .flatMap((group): Item[] => (group.length ? [{ type: 'separator' }, ...group] : []))
        .slice(1);
      // With the frame, macOS adds its own writing tools and services.
      if (template.length > 0) Menu.buildFromTemplate(template).popup({ frame: params.frame ?? undefined });
    });
  });
}
