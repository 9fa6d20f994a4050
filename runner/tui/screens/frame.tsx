import { Box, Text } from 'ink';
import { memo, type ReactNode } from 'react';
import { smallest, useSize } from '../hooks/use-size.ts';

function Lines({ lines, width }: { lines: string[]; width: number }): ReactNode {
  return (
    <Box flexDirection="column" width={width}>
      {lines.map((line, row) => (
        <Text key={row} wrap="truncate">
          {line || ' '}
        </Text>
      ))}
    </Box>
  );
}

// Ink draws the whole screen again after any change in its tree, so a frame that looks the same must change nothing.
const ChangedLines = memo(Lines, (a, b) => a.width === b.width && a.lines.join('\n') === b.lines.join('\n'));

const tooSmallLines = ['Terminal too small.', `It needs ${smallest.columns}x${smallest.rows}.`, 'q quits.'];

export function Frame({ lines }: { lines: string[] }): ReactNode {
  const { width, tooSmall } = useSize();
  return <ChangedLines lines={tooSmall ? tooSmallLines : lines} width={width} />;
}
