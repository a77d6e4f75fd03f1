const DAY_MS = 86_400_000;

/** Calendar days, so a day of 23 or 25 hours still counts as one. */
const daysAgo = (iso: string, now: number) =>
  Math.round((new Date(now).setHours(0, 0, 0, 0) - new Date(iso).setHours(0, 0, 0, 0)) / DAY_MS);

export function dateGroup(iso: string, now: number): string {
  const days = daysAgo(iso, now);
  if (days < 1) return 'Today';
  if (days < 2) return 'Yesterday';
  return days < 7 ? 'Past week' : 'Earlier';
}

function shortestForm(iso: string, now: number): Intl.DateTimeFormatOptions {
  const days = daysAgo(iso, now);
  if (days < 2) return { hour: 'numeric', minute: '2-digit' };
  if (days < 7) return { weekday: 'short' };
  return days < 300 ? { month: 'short', day: 'numeric' } : { month: 'short', year: 'numeric' };
}

export const shortDate = (iso: string, now: number) =>
  new Date(iso).toLocaleString(undefined, shortestForm(iso, now));
