contract: adr/v1

capabilities:
  tracking: Knowing where each parcel is
  sms: Texting the recipient when a parcel moves

surfaces:
  route: {}
