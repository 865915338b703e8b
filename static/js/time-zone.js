// Most organisers set up an event in the time zone that they live in.
const zones = document.querySelector("#time_zone");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (!zones.value && [...zones.options].some((option) => option.value === here)) zones.value = here;
