/** The query that gives the server this device's date, for the daily puzzle and its streak. */
export const ownDate = () => `utc_offset=${-new Date().getTimezoneOffset()}`;
