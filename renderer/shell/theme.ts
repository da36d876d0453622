import { type CSSVariablesResolver, createTheme } from '@mantine/core';

const small = { defaultProps: { size: 'xs' } };
const smallAndFloating = { defaultProps: { size: 'xs', checkIconPosition: 'right', maxDropdownHeight: 340 } };

export const theme = createTheme({
  primaryShade: { light: 8, dark: 8 },
  defaultRadius: 'sm',
  cursorType: 'pointer',
  fontFamily: '"Inter Variable", "Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", system-ui, sans-serif',
  fontSizes: { xs: '0.75rem', sm: '0.8rem', md: '0.88rem' },
  components: {
    Button: small,
    Checkbox: small,
    InputWrapper: { styles: { label: { fontWeight: 500 } } },
    NumberInput: { defaultProps: { size: 'xs', hideControls: true } },
    SegmentedControl: small,
    Textarea: small,
    TextInput: small,
    Select: smallAndFloating,
    MultiSelect: smallAndFloating,
    Badge: { defaultProps: { variant: 'light', radius: 'sm', size: 'sm', tt: 'none', fw: 600, lts: 0, fz: 11 } },
    Menu: { defaultProps: { shadow: 'md' } },
    Popover: { defaultProps: { shadow: 'md' } },
    Modal: { defaultProps: { centered: true }, styles: { title: { fontWeight: 600 } } },
    Tooltip: { defaultProps: { openDelay: 350, fz: 'xs', multiline: true, maw: 340 } },
  },
});

/** Mantine's own dimmed text, and the placeholders that show guesses, are too faint to read at these sizes. */
export const readableGreys: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  light: {
    '--mantine-color-placeholder': '#757d86',
    '--mantine-color-dimmed': '#626a73',
    '--mantine-color-text': colors.gray[9],
  },
  dark: {
    '--mantine-color-placeholder': '#8f9296',
    '--mantine-color-dimmed': '#9a9da1',
    '--mantine-color-text': '#dcdddf',
  },
});
