"""Surveys and the debrief, asked with the sign-up form's own questions."""
