"""The pages of surveys and the debrief."""
