// What the tests put on the real servers.

export const OWNER = "mei@example.com";
export const SAM = "sam@client.example";
export const ASK = "Could you sign the lease by tomorrow?";

export const letter = (subject: string, body: string) =>
  `From: Sam Ortiz <${SAM}>\r\nTo: ${OWNER}\r\nSubject: ${subject}\r\nDate: ${new Date().toUTCString()}\r\n` +
  `Message-ID: <${crypto.randomUUID()}@client.example>\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n${body}\r\n`;

export function meetingNow(title: string): string {
  const now = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  const event = `UID:now@example.com\r\nDTSTAMP:${now}\r\nDTSTART:${now}\r\nDURATION:PT1H\r\nSUMMARY:${title}`;
  return `BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:test\r\nBEGIN:VEVENT\r\n${event}\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n`;
}
