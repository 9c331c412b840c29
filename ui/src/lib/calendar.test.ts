import { expect, test } from "vitest";
import { dayOf, instantOf, readingAt, snoozeTimes } from "./calendar";

test.each([
  ["2026-03-02T20:00:00Z", "Asia/Shanghai", "2026-03-03"],
  ["2026-03-02T01:00:00+01:00", "America/Los_Angeles", "2026-03-01"],
  ["2026-03-02", "America/Los_Angeles", "2026-03-02"],
])("%s in %s falls on %s", (when, zone, day) => expect(dayOf(when, zone)).toBe(day));

test.each([
  [
    "a Monday",
    "Asia/Shanghai",
    "2026-03-02T09:10+08:00",
    "2026-03-02T12:00+08:00",
    "2026-03-03T08:00+08:00",
    "2026-03-09T08:00+08:00",
  ],
  [
    "the eve of a clock change",
    "America/New_York",
    "2026-03-07T14:40-05:00",
    "2026-03-07T18:00-05:00",
    "2026-03-08T08:00-04:00",
    "2026-03-09T08:00-04:00",
  ],
  ["late at night", "UTC", "2026-03-03T23:40Z", "2026-03-03T23:59Z", "2026-03-04T08:00Z", "2026-03-09T08:00Z"],
])("snoozing on %s", (_, zone, now, ...expected) => {
  expect(Object.values(snoozeTimes(Date.parse(now), zone))).toEqual(expected.map(Date.parse));
});

test.each([
  ["2026-03-08T09:30", "America/New_York", "2026-03-08T09:30-04:00"],
  ["2026-03-07T09:30", "America/New_York", "2026-03-07T09:30-05:00"],
  ["2026-03-02T00:10", "Asia/Kolkata", "2026-03-02T00:10+05:30"],
])("%s typed in %s is %s, and back", (reading, zone, instant) => {
  expect(instantOf(reading, zone)).toBe(Date.parse(instant));
  expect(readingAt(Date.parse(instant), zone)).toBe(reading);
});

test.each(["", "2026-03-08", "0020-03-08T09:30"])("a half-typed time is none: %j", (reading) =>
  expect(instantOf(reading, "UTC")).toBeNaN(),
);
