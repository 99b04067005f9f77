const isMended = true;
