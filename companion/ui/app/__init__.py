"""One browser's app: routes, taps and the device."""
