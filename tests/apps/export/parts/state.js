const isMended = false;
